#pragma once

#include <string>
#include <vector>

#include "libscenario/town/conversion/survey.hpp"

// What a building's neighbours tell of it.

namespace scenario::gis {

/// For each outline with 0 floors, the median floors of the nearest buildings of a like type and size. It is 0 where
/// there are none. The outlines are in metres, and `types` has OpenStreetMap's `building` tag of each.
[[nodiscard]] std::vector<int> floors_of_neighbours(const std::vector<conversion::Survey::Outline>& outlines,
                                                    const std::vector<std::string>& types);

/// For each outline, whether it covers under 50 m² and most of the buildings round it cover five times as much.
/// That is a kiosk or a shed in a town centre, whereas in a village it may be a house.
[[nodiscard]] std::vector<bool> dwarfed_by_neighbours(const std::vector<conversion::Survey::Outline>& outlines);

}  // namespace scenario::gis
