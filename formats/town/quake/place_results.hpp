#pragma once

#include <scenario/quake.hpp>

#include <ostream>
#include <vector>

#include "formats/town/quake/report.hpp"
#include "libscenario/town/map/districts.hpp"

// What an earthquake does to each building and to each district.

namespace scenario::quake {

[[nodiscard]] std::vector<QuakeStudy::ListedBuilding> listed_buildings(const Town& town, const Occupants& occupants,
                                                                       const std::vector<double>& accelerations);

/// One replication's rows of the study's two tables.
[[nodiscard]] study::Figures building_figures(const Damage& damage, const Town& town, const Occupants& occupants);
[[nodiscard]] study::Figures district_figures(const Damage& damage, const Districts& districts,
                                              const Occupants& occupants);

void write_buildings(std::ostream& out, const QuakeStudy& study, const study::Summary& summary);

/// A line for each of the districts with most buildings destroyed, for a picture.
[[nodiscard]] std::vector<std::string> worst_districts(const QuakeStudy& study, const study::Summary& summary);

}  // namespace scenario::quake
