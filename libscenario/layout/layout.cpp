#include <scenario/layout.hpp>

#include <algorithm>
#include <cmath>

namespace scenario {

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

void add_goal_point(Layout& layout, std::string_view name, Point centre) {
    const Box extent = bounding_box(layout.contour);
    const double reach = layout.metres_per_pixel ? 1 / *layout.metres_per_pixel
                                                 : std::max(2.0, std::max(extent.width(), extent.height()) / 1000);
    auto goal = std::ranges::find(layout.goals, name, &Goal::name);
    if (goal == layout.goals.end()) {
        goal = layout.goals.insert(goal, Goal{std::string{name}});
    }
    // Eighths of a pixel are exact in binary, and short in a file.
    const double half = std::ceil(reach * 8) / 8;
    goal->areas.push_back(rectangle(centre - Point{half, half}, centre + Point{half, half}));
}

}  // namespace scenario
