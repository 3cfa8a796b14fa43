#pragma once

#include <ostream>
#include <span>
#include <string>
#include <vector>

#include "formats/town/evacuation/records.hpp"
#include "libscenario/town/map/districts.hpp"

// What becomes of the people who start in each building, and in each district.

namespace scenario::evacuation {

/// Those that follow `id,name,district` in the table of buildings.
[[nodiscard]] std::vector<std::string> building_columns();
[[nodiscard]] std::vector<NamedBuilding> named_buildings(const Town& town);

/// One replication's rows of the study's two tables. A district has the delay of its own roads, and its own shelters.
[[nodiscard]] study::Figures building_figures(const Setting& setting, const Result& result);
[[nodiscard]] study::Figures district_figures(const Setting& setting, const Districts& districts,
                                              std::span<const Shelter> shelters, const Result& result);

void write_buildings(std::ostream& out, const EvacuationStudy& study, const study::Summary& summary);

/// The page's part on districts. Empty if there are none.
[[nodiscard]] std::string districts_section(const EvacuationStudy& study, const study::Summary& summary);

}  // namespace scenario::evacuation
