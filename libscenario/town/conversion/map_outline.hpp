#pragma once

#include <scenario/town/places.hpp>

namespace scenario::conversion {

/// The ground that a map stands for, in metres. Both are convex and anticlockwise, and empty if they have no area.
struct MapOutline {
    Polygon whole;  ///< Round all buildings and roads.
    /// Without the roads that run on far past the buildings and enclose no block. An extract keeps a road whole where
    /// it leaves the area, but not the houses along it.
    Polygon built;
};

[[nodiscard]] MapOutline outline_of_map(const Town& town);

}  // namespace scenario::conversion
