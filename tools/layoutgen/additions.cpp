#include "tools/layoutgen/additions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/io/gdal/drawing.hpp"
#include "libscenario/base/core/words.hpp"
#include "libscenario/pedestrian/layout/names.hpp"
#include "libscenario/pedestrian/layout/places.hpp"
#include "libscenario/pedestrian/recognition/overlay.hpp"

namespace scenario::layoutgen {

using layout::Kind;

Additions::Additions(cli::Tool& tool)
    : m_tool{tool},
      m_entrances{
          tool.repeated({"entrance", "X,Y", "add a point where people come in; may be repeated"}, cli::point())},
      m_exits{tool.repeated({"exit", "X,Y", "add a point where people leave; may be repeated"}, cli::point())},
      m_gates{tool.repeated<NamedPoint>({"gate", "NAME=X,Y", "add a gate; may be repeated"}, named_point)},
      m_goals{tool.repeated<NamedPoint>({"goal", "NAME=X,Y", "add another goal; may be repeated"}, named_point)},
      m_overlay_path{tool.optional({"overlay", "PNG", "draw the layout, with its names"}, cli::picture_file())} {}

Additions::NamedPoint Additions::named_point(std::string_view text) {
    const std::size_t equals = text.rfind('=');
    const Point point = cli::point()(text.substr(equals + 1));
    return {std::string{equals == std::string_view::npos ? "" : trim(text.substr(0, equals))}, point};
}

std::vector<layout::Feature> Additions::points() const {
    std::vector<layout::Feature> features;
    const auto add = [&](Kind kind, const char* word, const std::string& name, Point point) {
        features.push_back({kind, name, fmt::format("the {} {},{}", word, point.x, point.y)});
        features.back().lines.push_back({point});
    };
    std::ranges::for_each(m_entrances, [&](Point point) { add(Kind::entrance, "entrance", "", point); });
    std::ranges::for_each(m_exits, [&](Point point) { add(Kind::exit, "exit", "", point); });
    for (const auto& [name, point] : m_gates) {
        add(Kind::gate, "gate", name, point);
    }
    for (const auto& [name, point] : m_goals) {
        add(Kind::goal, "goal", name.empty() ? "goal" : name, point);
    }
    return features;
}

void Additions::place(Layout& layout) const {
    for (const layout::Feature& feature : points()) {
        const Kind kind = feature.kind;
        const std::string& name = feature.name;
        const std::string& label = feature.label;
        const Point point = feature.lines.front().front();
        const auto [width, height] = *layout.image_size;
        if (point.x < 0 || point.y < 0 || point.x > width || point.y > height) {
            throw Error{fmt::format("{} is outside the picture, which is {} x {} pixels", label, width, height),
                        "count pixels from the top left corner"};
        }
        const auto covers = [&](const Polygon* obstacle) { return contains(*obstacle, point); };
        if (!contains(layout.contour, point) || std::ranges::any_of(obstacles(layout), covers)) {
            m_tool.terminal().warn({}, label + " is not on the floor", "--overlay shows where it lies");
        }
        if (kind != Kind::gate) {
            add_goal_point(layout, kind == Kind::goal ? name : kind == Kind::exit ? "exit" : "entrance", point);
        } else if (name.empty() || std::ranges::count(layout.gates.shapes, name, &Shape::id) == 0) {
            layout.gates.shapes.push_back({square_at(layout, point), name});
        } else {
            throw Error{"two gates are called " + in_quotes(name), "give each its own name"};
        }
    }
    if (!m_gates.empty()) {
        name_unnamed_gates(layout.gates);
        pair_planes(layout);
    }
}

void Additions::open_overlay() {
    m_overlay = m_overlay_path ? &m_tool.outputs().open(*m_overlay_path, Content::binary) : nullptr;
}

void Additions::draw_overlay(const Layout& layout, const recognition::Pixels* pixels) const {
    if (m_overlay == nullptr) {
        return;
    }
    if (!layout.levels.empty() || !layout.links.empty()) {
        draw_overlay(side_by_side(layout));
        return;
    }
    const auto width = static_cast<double>(layout.image_size->width);
    const auto height = static_cast<double>(layout.image_size->height);
    const double side = std::max({width, height, 1.0});
    const double reduction = pixels != nullptr ? overlay_reduction(*pixels) : side / std::clamp(side, 1500.0, 4000.0);
    const ImageSize size{std::max(1LL, std::llround(std::ceil(width / reduction))),
                         std::max(1LL, std::llround(std::ceil(height / reduction)))};
    Picture picture{static_cast<int>(size.width), static_cast<int>(size.height)};
    if (pixels == nullptr) {
        draw_layout(picture, layout, {.zoom = 1 / reduction});
    }
    recognition::draw_overlay(picture.bytes(), size, reduction, layout, pixels);
    write_picture(*m_overlay, picture, picture_format_of(*m_overlay_path));
}

std::string summary_of(const Layout& layout) {
    const std::size_t holes = floor_outlines(layout).size() - 1 - layout.islands.size();
    std::string text = counted(layout.gates.shapes.size(), "gate") + ", " + counted(holes, "hole");
    std::vector<std::string> others;
    for (const Goal& goal : layout.goals) {
        if (goal.name == "entrance" || goal.name == "exit") {
            text += ", " + counted(goal.areas.size(), goal.name);
        } else if (!goal.name.starts_with("exit:")) {
            others.push_back(in_quotes(goal.name));
        }
    }
    return others.empty() ? text : text + "; other goals: " + listed(others, 30);
}

}  // namespace scenario::layoutgen
