#pragma once

#include <scenario/geometry.hpp>

#include <vector>

#include "libscenario/base/geometry/segments.hpp"

// Plane geometry that only map conversion needs. Conversion works in millimetres throughout.

namespace scenario::conversion {

inline constexpr double metre = 1000;
inline constexpr double square_metre = metre * metre;

[[nodiscard]] inline Point rounded(Point point) {
    return {std::round(point.x), std::round(point.y)};
}

[[nodiscard]] inline Point left_of(Point direction) {
    return {-direction.y, direction.x};
}

[[nodiscard]] inline Point middle(Point a, Point b) {
    return (a + b) / 2;
}

/// The unit vector from one point towards another, or east if they are the same.
[[nodiscard, gnu::always_inline]] inline Point heading(Point from, Point to) {
    const double length = distance(from, to);
    return length > 0 ? (to - from) / length : Point{1, 0};
}

/// The side of a ring that starts at its point `index`.
[[nodiscard]] inline Segment side_of(const Polygon& ring, std::size_t index) {
    return {ring[index], ring[index + 1 < ring.size() ? index + 1 : 0]};
}

[[nodiscard]] double gap(const Segment& segment, Point point);
[[nodiscard]] double gap(const Segment& a, const Segment& b);

/// An anticlockwise rectangle along the segment.
[[nodiscard]] Polygon strip(const Segment& axis, double width);

/// A strip whose ends reach half its width further, with their corners cut, so that a chain of them has no gaps.
[[nodiscard]] Polygon capped_strip(const Segment& axis, double width);

/// The part of a convex polygon that lies ahead of `point`, looking along `direction`.
[[nodiscard]] Polygon clipped(const Polygon& polygon, Point point, Point direction);

}  // namespace scenario::conversion
