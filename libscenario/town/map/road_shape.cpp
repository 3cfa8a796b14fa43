#include "libscenario/town/map/road_shape.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

namespace scenario {
namespace {

Point normal_of(const Opening& opening) {
    const double length = norm(opening.across);
    return length > 0 ? Point{-opening.across.y, opening.across.x} / length : Point{};
}

/// From the opening to a point, or straight ahead to the level of that point if it lies far to the side.
Segment axis_from(const Opening& opening, Point end) {
    constexpr double least_cosine = 0.8;
    const Point normal = normal_of(opening);
    const double ahead = dot(end - opening.middle, normal);
    const bool is_ahead = std::abs(ahead) >= least_cosine * distance(opening.middle, end);
    return {opening.middle, is_ahead ? end : opening.middle + normal * ahead};
}

}  // namespace

void Opening::add(const Segment& side) {
    add(Opening{distance(side.from, side.to), (side.from + side.to) / 2, side.to - side.from});
}

void Opening::add(const Opening& other) {
    if (other.width > 0) {
        width += other.width;
        middle = middle + (other.middle - middle) * (other.width / width);
        across = across + other.across * (dot(across, other.across) < 0 ? -1 : 1);
    }
}

RoadShape shape_of_street(std::span<const Opening> openings, Point middle, double surface) {
    if (openings.empty()) {
        return {{middle, middle}, std::sqrt(surface)};
    }
    if (openings.size() == 1) {
        return {axis_from(openings.front(), middle * 2 - openings.front().middle), openings.front().width};
    }
    std::vector<Opening> widest(2);
    std::ranges::partial_sort_copy(openings, widest, std::greater{}, &Opening::width, &Opening::width);
    const Opening& start = widest.back();
    const auto ground_between = [&](const Opening& other) {
        return std::abs(dot(other.middle - start.middle, normal_of(start))) * std::min(other.width, start.width);
    };
    return {axis_from(start, std::ranges::max(openings, {}, ground_between).middle), start.width};
}

RoadShape shape_of_door_path(std::span<const Opening> openings, Point door, double surface) {
    Opening mouth;
    for (const Opening& opening : openings) {
        mouth.add(opening);
    }
    // A path that leaves the street at a slant is narrower than its mouth.
    const double length = distance(mouth.middle, door);
    return {{mouth.middle, door}, length > mouth.width ? std::min(mouth.width, surface / length) : mouth.width};
}

}  // namespace scenario
