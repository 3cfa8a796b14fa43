#pragma once

#include <scenario/geometry.hpp>

#include <algorithm>

// Tests on boxes and segments that need no GEOS.

namespace scenario {

[[nodiscard]] inline bool overlap(const Box& a, const Box& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

[[nodiscard]] inline Box grown(const Box& box, double margin) {
    return {box.min - Point{margin, margin}, box.max + Point{margin, margin}};
}

[[nodiscard]] inline Box box_of(const Segment& segment, double margin = 0) {
    return {{std::min(segment.from.x, segment.to.x) - margin, std::min(segment.from.y, segment.to.y) - margin},
            {std::max(segment.from.x, segment.to.x) + margin, std::max(segment.from.y, segment.to.y) + margin}};
}

/// Whether each segment has an end strictly on either side of the other.
[[nodiscard]] inline bool cross_each_other(const Segment& a, const Segment& b) {
    const auto straddles = [](const Segment& line, const Segment& other) {
        const Point along = line.to - line.from;
        return cross(along, other.from - line.from) * cross(along, other.to - line.from) < 0;
    };
    return straddles(a, b) && straddles(b, a);
}

/// Where the lines through two segments meet. They must not be parallel.
[[nodiscard]] inline Point meeting_point(const Segment& a, const Segment& b) {
    const Point along = b.to - b.from;
    return a.from + (a.to - a.from) * (cross(b.from - a.from, along) / cross(a.to - a.from, along));
}

}  // namespace scenario
