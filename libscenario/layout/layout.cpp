#include <scenario/layout.hpp>

#include <algorithm>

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

}  // namespace scenario
