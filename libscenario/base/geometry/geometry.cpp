#include <scenario/geometry.hpp>

#include <cstddef>

namespace scenario {

Box bounding_box(const Polygon& polygon) {
    Box box;
    for (const Point point : polygon) {
        box.include(point);
    }
    return box;
}

// Areas are summed about the first point, which keeps them exact far from the origin.
double signed_area(const Polygon& polygon) {
    double twice = 0;
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        twice += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
    }
    return twice / 2;
}

Point centroid(const Polygon& polygon) {
    const double area = signed_area(polygon);
    Point sum;
    if (area == 0) {
        for (const Point point : polygon) {
            sum = sum + point / static_cast<double>(polygon.size());
        }
        return sum;
    }
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        const Point a = polygon[i - 1] - polygon[0];
        const Point b = polygon[i] - polygon[0];
        sum = sum + (a + b) * cross(a, b);
    }
    return polygon[0] + sum / (6 * area);
}

bool contains(const Polygon& polygon, Point point) {
    bool inside = false;
    for (std::size_t i = 0, before = polygon.size() - 1; i < polygon.size(); before = i++) {
        const Point a = polygon[before];
        const Point b = polygon[i];
        if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)) {
            inside = !inside;
        }
    }
    return inside;
}

Point nearest_point(const Segment& segment, Point point) {
    const Point along = segment.to - segment.from;
    const double squared = dot(along, along);
    const double share = squared > 0 ? std::clamp(dot(point - segment.from, along) / squared, 0.0, 1.0) : 0.0;
    return segment.from + along * share;
}

Point nearest_point(const Polygon& polygon, Point point) {
    Point nearest = polygon.front();
    for (std::size_t i = 0, before = polygon.size() - 1; i < polygon.size(); before = i++) {
        const Point candidate = nearest_point(Segment{polygon[before], polygon[i]}, point);
        if (dot(candidate - point, candidate - point) < dot(nearest - point, nearest - point)) {
            nearest = candidate;
        }
    }
    return nearest;
}

Polygon rectangle(Point min, Point max) {
    return {min, {max.x, min.y}, max, {min.x, max.y}};
}

}  // namespace scenario
