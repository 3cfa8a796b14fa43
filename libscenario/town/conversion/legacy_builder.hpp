#pragma once

#include <scenario/town.hpp>

#include "libscenario/town/conversion/plane.hpp"

// The records of a legacy map, from geometry in millimetres.

namespace scenario::conversion {

/// Throws Error if the point is beyond what 32 bits hold.
[[nodiscard]] LegacyMap::Position legacy_position(Point point);

[[nodiscard]] LegacyMap::Road legacy_road(PlaceId id, const LegacyMap::Node& head, const LegacyMap::Node& tail,
                                          double width, int lanes_each_way);

/// It has no entrance yet. `built_share` of the outline counts as its area.
[[nodiscard]] LegacyMap::Building legacy_building(PlaceId id, const Polygon& outline, Point label, int floors,
                                                  Material material, double built_share = 1);

}  // namespace scenario::conversion
