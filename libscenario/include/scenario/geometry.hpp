#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace scenario {

/// A position or a displacement in the plane. Whoever holds one states its unit.
struct Point {
    double x{};
    double y{};

    friend bool operator==(Point, Point) = default;
    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
    friend Point operator/(Point a, double divisor) { return {a.x / divisor, a.y / divisor}; }
};

[[nodiscard]] inline double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

[[nodiscard]] inline double cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

[[nodiscard]] inline double norm(Point a) {
    return std::sqrt(dot(a, a));
}

[[nodiscard]] inline double distance(Point a, Point b) {
    return norm(b - a);
}

struct Segment {
    Point from;
    Point to;
};

/// A closed outline that winds either way. Its last point need not repeat the first.
using Polygon = std::vector<Point>;

/// An upright rectangle. A new one is empty, and grows to hold what it is given.
struct Box {
    Point min{std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
    Point max{-std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};

    void include(Point point) {
        min = {std::min(min.x, point.x), std::min(min.y, point.y)};
        max = {std::max(max.x, point.x), std::max(max.y, point.y)};
    }
    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] double width() const { return empty() ? 0 : max.x - min.x; }
    [[nodiscard]] double height() const { return empty() ? 0 : max.y - min.y; }
};

[[nodiscard]] Box bounding_box(const Polygon& polygon);

/// Positive if the outline turns from the x axis towards the y axis.
[[nodiscard]] double signed_area(const Polygon& polygon);

/// The centre of mass, or the mean of the points if the outline has no area.
[[nodiscard]] Point centroid(const Polygon& polygon);

/// By the even-odd rule.
[[nodiscard]] bool contains(const Polygon& polygon, Point point);

[[nodiscard]] Point nearest_point(const Segment& segment, Point point);

/// The nearest point on the outline, which must not be empty.
[[nodiscard]] Point nearest_point(const Polygon& polygon, Point point);

[[nodiscard]] Polygon rectangle(Point min, Point max);

}  // namespace scenario
