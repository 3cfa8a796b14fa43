#include <scenario/diagnostic.hpp>
#include <scenario/layout.hpp>

#include <algorithm>
#include <cmath>

#include "libscenario/base/core/words.hpp"
#include "libscenario/pedestrian/layout/places.hpp"

namespace scenario {
namespace {

/// Whether a line from the centre of a square to its edge goes into a wall and out again.
bool pierces_wall(const Layout& layout, Point centre, double half) {
    std::vector<Segment> near;
    auto outlines = obstacles(layout);
    outlines.push_back(&layout.contour);
    for (const Polygon* outline : outlines) {
        for (std::size_t i = 0; i < outline->size(); ++i) {
            const Segment edge{(*outline)[i] - centre, (*outline)[(i + 1) % outline->size()] - centre};
            if (norm(nearest_point(edge, {})) < 1.5 * half) {
                near.push_back(edge);
            }
        }
    }
    for (int step = -10; step <= 10; ++step) {
        const double along = half * step / 10;
        for (const Point end : {Point{along, half}, Point{along, -half}, Point{half, along}, Point{-half, along}}) {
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

const Goal* find_goal(const Layout& layout, std::string_view name) {
    const auto goal = std::ranges::find(layout.goals, name, &Goal::name);
    return goal == layout.goals.end() ? nullptr : &*goal;
}

Polygon square_at(const Layout& layout, Point centre) {
    const Box extent = bounding_box(layout.contour);
    double reach = layout.metres_per_pixel ? 1 / *layout.metres_per_pixel
                                           : std::max(2.0, std::max(extent.width(), extent.height()) / 1000);
    // Eighths of a pixel are exact in binary, and short in a file.
    const auto half = [&] { return std::ceil(reach * 8) / 8; };
    for (int shrunk = 0; shrunk < 20 && pierces_wall(layout, centre, half()); ++shrunk) {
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
