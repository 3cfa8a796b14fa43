#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <utility>

#include "libscenario/pedestrian/layout/names.hpp"
#include "libscenario/pedestrian/layout/places.hpp"

namespace scenario {
namespace {

Polygon shifted(Polygon outline, Point shift) {
    std::ranges::for_each(outline, [&](Point& point) { point = point + shift; });
    return outline;
}

void add_shifted(Layer& to, const Layer& from, Point shift) {
    for (const Shape& shape : from.shapes) {
        to.shapes.push_back({shifted(shape.outline, shift), shape.id});
    }
}

void add_panel(Layout& sheet, const Layout& level, Point shift) {
    const auto add_piece = [&](const Polygon& outline, const std::vector<Polygon>& holes) {
        Island& island = sheet.islands.emplace_back(Island{shifted(outline, shift)});
        std::ranges::for_each(holes, [&](const Polygon& hole) { island.holes.push_back(shifted(hole, shift)); });
    };
    add_piece(level.contour, level.holes);
    std::ranges::for_each(level.islands, [&](const Island& island) { add_piece(island.outline, island.holes); });
    for (const auto* layers : {&level.objects, &level.items}) {
        for (const Layer& layer : *layers) {
            add_shifted(sheet.objects.emplace_back(Layer{layer.name, {}, layer.colour, layer.fill}), layer, shift);
        }
    }
    add_shifted(sheet.gates, level.gates, shift);
    for (const Goal& goal : level.goals) {
        Goal& copy = sheet.goals.emplace_back(Goal{goal.name});
        std::ranges::for_each(goal.areas, [&](const Polygon& area) { copy.areas.push_back(shifted(area, shift)); });
    }
}

}  // namespace

int panels_across(std::size_t count, const Box& box) {
    const auto panels = static_cast<double>(count);
    return static_cast<int>(std::clamp(std::round(std::sqrt(1.5 * panels * box.height() / box.width())), 1.0, panels));
}

Layout side_by_side(const Layout& layout) {
    const auto levels = levels_of(layout);
    const ImageSize size = layout.image_size.value();
    const Point panel{static_cast<double>(size.width), static_cast<double>(size.height)};
    const double title = levels.size() > 1 ? std::ceil(std::max(panel.x, panel.y) / 30) : 0;
    const auto across = static_cast<std::size_t>(panels_across(levels.size(), {{}, panel}));
    const auto corner = [&](std::size_t level) {
        const std::size_t row = level / across;
        return Point{static_cast<double>(level % across) * panel.x,
                     static_cast<double>(row) * (panel.y + title) + title};
    };
    Layout sheet;
    sheet.image_size = {size.width * static_cast<std::int64_t>(across),
                        std::llround(corner(levels.size() - 1).y + panel.y)};
    for (LevelIndex level = 0; level < levels.size(); ++level) {
        add_panel(sheet, levels[level], corner(level));
        if (levels.size() > 1) {
            sheet.goals.push_back(
                {"level " + level_name(layout, level), {{corner(level) + Point{panel.x / 2, -title / 4}}}});
        }
    }
    sheet.contour = sheet.islands.front().outline;
    std::set<std::pair<LevelIndex, std::string>> labelled;
    for (const Link& link : layout.links) {
        for (std::size_t end = 0; end < 2; ++end) {
            const LevelIndex level = link.ends.at(end).level;
            sheet.goals.push_back({labelled.emplace(level, link.name).second ? link.name : "",
                                   {shifted(mouth_of(layout, link, end), corner(level))}});
        }
    }
    return sheet;
}

}  // namespace scenario
