#include <scenario/diagnostic.hpp>
#include <scenario/layout.hpp>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "libscenario/base/core/words.hpp"
#include "libscenario/pedestrian/layout/places.hpp"

namespace scenario {
namespace {

/// Whether a line from the centre of a rectangle to its edge goes into a wall and out again. `a` and `b` lead from the
/// centre to the middles of two sides.
bool pierces_wall(const Layout& layout, Point centre, Point a, Point b) {
    std::vector<Segment> near;
    auto outlines = obstacles(layout);
    const auto pieces = floor_outlines(layout);
    outlines.insert(outlines.end(), pieces.begin(), pieces.end());
    std::ranges::sort(outlines);
    outlines.erase(std::unique(outlines.begin(), outlines.end()), outlines.end());
    for (const Polygon* outline : outlines) {
        for (std::size_t i = 0; i < outline->size(); ++i) {
            const Segment edge{(*outline)[i] - centre, (*outline)[(i + 1) % outline->size()] - centre};
            if (norm(nearest_point(edge, {})) < 1.1 * norm(a + b)) {
                near.push_back(edge);
            }
        }
    }
    for (int step = -10; step <= 10; ++step) {
        for (const Point end : {a * step / 10 + b, a * step / 10 - b, b * step / 10 + a, b * step / 10 - a}) {
            const auto crosses = [&](const Segment& edge) {
                return (cross(end, edge.from) > 0) != (cross(end, edge.to) > 0) &&
                       cross(edge.from, edge.to) * cross(edge.from - end, edge.to - end) < 0;
            };
            if (std::ranges::count_if(near, crosses) > 1) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace

std::vector<const Polygon*> obstacles(const Layout& layout) {
    std::vector<const Polygon*> outlines;
    outlines.reserve(layout.holes.size());
    for (const auto& hole : layout.holes) {
        outlines.push_back(&hole);
    }
    const auto add_unless_walkable = [&](const Layer& layer, bool by_default) {
        if (!layer.walkable.value_or(by_default)) {
            for (const auto& shape : layer.shapes) {
                outlines.push_back(&shape.outline);
            }
        }
    };
    for (const auto& layer : layout.objects) {
        add_unless_walkable(layer, layer.name == "route");
    }
    for (const auto& layer : layout.items) {
        add_unless_walkable(layer, true);
    }
    return outlines;
}

LevelIndex ground_level(const Layout& layout) {
    const auto levels = levels_of(layout);
    const auto from_ground = [](const Layout& level) { return std::pair{std::abs(level.elevation), -level.elevation}; };
    return static_cast<LevelIndex>(std::ranges::min_element(levels, {}, from_ground) - levels.begin());
}

const Goal* find_goal(const Layout& layout, std::string_view name) {
    const auto goal = std::ranges::find(layout.goals, name, &Goal::name);
    return goal == layout.goals.end() ? nullptr : &*goal;
}

std::vector<const Polygon*> floor_outlines(const Layout& level) {
    std::vector<const Polygon*> outlines;
    const auto add = [&](const Polygon& outline, const std::vector<Polygon>& holes) {
        outlines.push_back(&outline);
        std::ranges::transform(holes, std::back_inserter(outlines), [](const Polygon& hole) { return &hole; });
    };
    add(level.contour, level.holes);
    for (const Island& island : level.islands) {
        add(island.outline, island.holes);
    }
    return outlines;
}

Box extent_of(const Layout& layout) {
    Box box;
    const auto include = [&](Point point) { box.include(point); };
    for (const Layout& level : levels_of(layout)) {
        std::ranges::for_each(level.contour, include);
        for (const Island& island : level.islands) {
            std::ranges::for_each(island.outline, include);
        }
    }
    return box;
}

void share_placement(Layout& layout) {
    for (Layout& level : layout.levels) {
        level.image_size = layout.image_size;
        level.metres_per_pixel = layout.metres_per_pixel;
        level.crs = layout.crs;
        level.geotransform = layout.geotransform;
    }
}

Polygon mouth_of(const Layout& layout, const Link& link, std::size_t end) {
    constexpr double half_depth_metres = 0.3;
    const Layout& level = levels_of(layout)[link.ends.at(end).level];
    const double scale = layout.metres_per_pixel.value_or(1);
    const Point centre = link.ends.at(end).at;
    const Point way = link.ends[1].at - link.ends[0].at;
    // A stairwell has no direction, so its mouth is a square.
    const bool is_well = norm(way) * scale < half_depth_metres;
    const Point unit = is_well ? Point{0, 1} : way / norm(way);
    Point along = unit * ((is_well ? link.width / 2 : half_depth_metres) / scale);
    Point across = Point{-unit.y, unit.x} * (link.width / 2 / scale);
    for (int shrunk = 0; shrunk < 20 && pierces_wall(level, centre, along, across); ++shrunk) {
        along = along * 0.85;
        across = across * 0.85;
    }
    return {centre - along - across, centre + along - across, centre + along + across, centre - along + across};
}

Polygon square_at(const Layout& layout, Point centre, double side_metres) {
    const Box extent = bounding_box(layout.contour);
    double reach = layout.metres_per_pixel ? side_metres / 2 / *layout.metres_per_pixel
                                           : std::max(2.0, std::max(extent.width(), extent.height()) / 1000);
    // Eighths of a pixel are exact in binary, and short in a file.
    const auto half = [&] { return std::ceil(reach * 8) / 8; };
    for (int shrunk = 0; shrunk < 20 && pierces_wall(layout, centre, {half(), 0}, {0, half()}); ++shrunk) {
        reach *= 0.85;
    }
    return rectangle(centre - Point{half(), half()}, centre + Point{half(), half()});
}

void add_goal_area(Layout& layout, std::string_view name, Polygon area) {
    if (name.starts_with("gate:")) {
        throw Error{"a goal cannot be called " + in_quotes(name), "names that start with gate: are kept for the gates"};
    }
    auto goal = std::ranges::find(layout.goals, name, &Goal::name);
    if (goal == layout.goals.end()) {
        goal = layout.goals.insert(goal, Goal{std::string{name}});
    }
    goal->areas.push_back(std::move(area));
}

void add_goal_point(Layout& layout, std::string_view name, Point centre) {
    add_goal_area(layout, name, square_at(layout, centre));
}

}  // namespace scenario
