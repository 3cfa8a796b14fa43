#include "libscenario/town/conversion/plane.hpp"

namespace scenario::conversion {

double gap(const Segment& segment, Point point) {
    return distance(point, nearest_point(segment, point));
}

double gap(const Segment& a, const Segment& b) {
    return cross_each_other(a, b) ? 0 : std::min({gap(a, b.from), gap(a, b.to), gap(b, a.from), gap(b, a.to)});
}

Polygon strip(const Segment& axis, double width) {
    const Point side = left_of(heading(axis.from, axis.to)) * (width / 2);
    return {axis.from - side, axis.to - side, axis.to + side, axis.from + side};
}

Polygon capped_strip(const Segment& axis, double width) {
    const Point ahead = heading(axis.from, axis.to) * (width / 2);
    const Point side = left_of(ahead);
    const auto [from, to] = axis;
    const double cut = std::sqrt(2.0) - 1;  // As in a regular octagon.
    return {from - ahead - side * cut, from - ahead * cut - side, to + ahead * cut - side,   to + ahead - side * cut,
            to + ahead + side * cut,   to + ahead * cut + side,   from - ahead * cut + side, from - ahead + side * cut};
}

Polygon clipped(const Polygon& polygon, Point point, Point direction) {
    Polygon kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const auto [from, to] = side_of(polygon, i);
        const double start = dot(from - point, direction);
        const double end = dot(to - point, direction);
        if (start >= 0) {
            kept.push_back(from);
        }
        if (start * end < 0) {
            kept.push_back(from + (to - from) * (start / (start - end)));
        }
    }
    return kept;
}

}  // namespace scenario::conversion
