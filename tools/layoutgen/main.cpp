#include <scenario/formats/layout.hpp>

#include <filesystem>

#include "formats/pedestrian/plan/reader.hpp"
#include "tools/layoutgen/source.hpp"

int main(int argc, char* argv[]) {
    using namespace scenario;
    using namespace scenario::layoutgen;
    cli::Tool tool{{"layoutgen", "make a layout from a floor plan, a picture or the streets of a town, or invent one",
                    "[OPTION...] [FILE]",
                    "layoutgen terminal.geojson --overlay check.png > layout.json\n"
                    "layoutgen terminal.png --scale 0.076 --entrance 2158,4441 --exit 1842,4441 > layout.json\n"
                    "layoutgen --generate pier --gate-count 12 --picture pier.png > layout.json"}};
    const auto& file = tool.operand("FILE");
    Common common{
        Additions{tool},
        tool.optional({"scale", "M", "metres in a pixel, or in one unit of a plan"}, cli::number(1e-6, 1e6)),
        tool.optional({"crs", "CRS", "the coordinate system of a plan, or of a map that has no crs.json"}, cli::text()),
        cli::TableFiles{tool}};
    const FileReader plan = plan_reader(tool, common);
    const FileReader picture = picture_reader(tool, common);
    const std::vector sources{generated_source(tool), streets_source(tool, common)};
    tool.threads();

    const auto make = [&](const LayoutSource& source) {
        const std::string reason = "does not go with --" + source.flag;
        if (file) {
            throw cli::UsageError{"--" + source.flag + " reads no picture or plan", "leave out the one or the other"};
        }
        tool.refuse(plan.options, "is for plans, and " + reason);
        tool.refuse(picture.options, "is for pictures, and " + reason);
        tool.refuse({"scale"}, reason);
        if (source.flag != "map") {
            tool.refuse({"crs"}, reason);
        }
        Layout layout = source.make();
        common.additions.place(layout);
        common.additions.draw_overlay(layout);
        return layout;
    };
    const auto read = [&] {
        const std::string path = file.value_or("-");
        const Source source = std::filesystem::is_directory(path)
                                  ? Source{path}
                                  : layout::unpacked(read_source(path, std::size_t{4} << 30U));
        if (layout::is_plan(source)) {
            tool.refuse(picture.options, "is for pictures, and this is a vector plan");
            return plan.read(source);
        }
        tool.refuse(plan.options, "is for vector plans");
        tool.refuse({"crs"}, "is for vector plans and --map");
        return picture.read(source);
    };

    return tool.run(argc, argv, [&] {
        const LayoutSource* chosen = nullptr;
        for (const LayoutSource& source : sources) {
            if (!tool.given(source.flag)) {
                tool.refuse(source.options, "needs --" + source.flag);
            } else if (chosen != nullptr) {
                tool.refuse({source.flag}, "does not go with --" + chosen->flag);
            } else {
                chosen = &source;
            }
        }
        std::ostream& out = tool.output();
        common.additions.open_overlay();
        if (const auto layout = chosen != nullptr ? make(*chosen) : read()) {
            write_layout(out, *layout);
        }
    });
}
