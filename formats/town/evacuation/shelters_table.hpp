#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>

#include <vector>

#include "libscenario/town/evacuation/shelters.hpp"

namespace scenario::evacuation {

/// A table with `id`, or `x,y`, or `lon,lat`, and perhaps `name` and `capacity`. A shelter without a name gets its
/// building's or road's. Throws Error, with the line, for a shelter that is off the map or listed twice.
[[nodiscard]] std::vector<Shelter> read_shelters(const Source& source, const Town& town, const PlaceDetails& details,
                                                 Reporter& reporter);

/// Gives each shelter without a name that of its building or road.
void name_shelters(std::vector<Shelter>& shelters, const PlaceDetails& details);

}  // namespace scenario::evacuation
