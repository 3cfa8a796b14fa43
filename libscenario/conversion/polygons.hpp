#pragma once

#include <scenario/geometry.hpp>

#include <vector>

// What conversion asks of GEOS.

namespace scenario::conversion {

/// Whether the ring bounds a polygon, without crossing or touching itself.
[[nodiscard]] bool is_valid(const Polygon& ring);

/// A valid anticlockwise ring at whole millimetres, whose last point does not repeat the first. Of a ring that crosses
/// itself the largest loop is kept. Empty if there is no area.
[[nodiscard]] Polygon repaired(const Polygon& ring);

/// The area that two valid rings share.
[[nodiscard]] double shared_area(const Polygon& a, const Polygon& b);

/// A point well inside a valid ring: the centroid, if that is inside.
[[nodiscard]] Point inner_point(const Polygon& ring);

}  // namespace scenario::conversion
