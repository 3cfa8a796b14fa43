#pragma once

#include <scenario/airport.hpp>
#include <scenario/layout.hpp>

#include <ostream>
#include <string>

#include "formats/airport/day/study.hpp"

// The HTML report. It is one file with no scripts; its pictures are inline SVG.

namespace scenario::airport {

/// The pictures show no more of a schedule than this.
inline constexpr Minutes pictured_length = 7 * minutes_per_day;

/// Runs a simulation that has not begun through the pictured time, and gives the page's section on crowding.
/// `layout` may be null.
[[nodiscard]] std::string crowding_section(Simulation& simulation, const Layout* layout);

/// For a simulation that has finished.
[[nodiscard]] std::string gantt_section(const Simulation& simulation);

/// The summary's text holds those two sections.
void write_study_page(std::ostream& out, const GateStudy& study, const study::Summary& summary);

}  // namespace scenario::airport
