#include <fmt/core.h>

#include <algorithm>

#include "formats/pedestrian/plan/reader.hpp"
#include "libscenario/base/core/words.hpp"
#include "tools/layoutgen/source.hpp"

namespace scenario::layoutgen {
namespace {

using LayerKind = std::pair<layout::Kind, std::string>;

LayerKind layer_kind(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos || trim(text.substr(equals + 1)).empty()) {
        throw Error{in_quotes(text) + " is not KIND=NAME, such as obstacle=Columns"};
    }
    return {cli::one_of(layout::kind_words())(trim(text.substr(0, equals))),
            std::string{trim(text.substr(equals + 1))}};
}

void describe(const Layout& layout, cli::Terminal& terminal) {
    double area = std::abs(signed_area(layout.contour));
    for (const Polygon& hole : layout.holes) {
        area -= std::abs(signed_area(hole));
    }
    const double scale = *layout.metres_per_pixel;
    const Box box = bounding_box(layout.contour);
    const std::size_t seating = layout.objects.empty() ? 0 : layout.objects.front().shapes.size();
    terminal.say(fmt::format("{:.1f} square metres of floor in {:.0f} x {:.0f} m, {}, {}", area * scale * scale,
                             box.width() * scale, box.height() * scale, counted(seating, "seating area"),
                             summary_of(layout)));
    if (layout.goals.empty()) {
        terminal.warn({}, "the plan has no entrance, exit or goal",
                      "add them with --entrance X,Y and --exit X,Y, in its own coordinates");
    }
    const std::string system = layout.crs.starts_with("EPSG:") ? layout.crs : "the plan";
    terminal.say(fmt::format("the point X,Y of {}, in metres, is x = X {:+}, y = {} - Y in the layout", system,
                             0 - (*layout.geotransform)[0], (*layout.geotransform)[3]));
}

}  // namespace

FileReader plan_reader(cli::Tool& tool, const Common& common) {
    const auto& layers = tool.repeated<LayerKind>(
        {"layer", "KIND=NAME", "take this layer as floor, obstacle, seating, gate...; may be repeated"}, layer_kind);
    const auto& level =
        tool.optional({"level", "N", "the level to read (default the one with most gates)"}, cli::text());
    const auto& snap =
        tool.option({"snap", "M", "move gates and doors this far on to the floor"}, "5", cli::number(0, 1000));

    return {{"layer", "level", "snap"}, [&](const Source& source) {
                if (common.crs) {
                    tool.refuse({"scale"}, "does not go with --crs, which has its own unit");
                }
                const layout::ReadOptions options{layers, level, common.crs, common.scale, common.additions.points()};
                Layout layout = layout_of(read_plan(source, options, tool.terminal()), snap, tool.terminal());
                common.additions.draw_overlay(layout);
                describe(layout, tool.terminal());
                return std::optional{layout};
            }};
}

}  // namespace scenario::layoutgen
