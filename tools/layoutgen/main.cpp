#include <scenario/formats/layout.hpp>

#include <algorithm>

#include "tools/layoutgen/source.hpp"

namespace {

using scenario::layoutgen::LayoutSource;

/// The source whose flag was typed, or else the first. The options of the others are refused.
const LayoutSource& picked(const std::vector<LayoutSource>& sources, const scenario::cli::Tool& tool) {
    const auto typed = std::find_if(sources.begin() + 1, sources.end(),
                                    [&](const LayoutSource& source) { return tool.given(source.flag); });
    const LayoutSource& chosen = typed != sources.end() ? *typed : sources.front();
    for (const LayoutSource& other : sources) {
        if (&other == &chosen) {
            continue;
        }
        if (!other.flag.empty()) {
            tool.refuse({other.flag}, "does not go with --" + chosen.flag);
        }
        tool.refuse(other.options, other.flag.empty() ? "is for pictures, and does not go with --" + chosen.flag
                                                      : "needs --" + other.flag);
    }
    return chosen;
}

}  // namespace

int main(int argc, char* argv[]) {
    using namespace scenario;
    cli::Tool tool{{"layoutgen", "make a layout from a picture of a terminal or the streets of a town, or make one up",
                    "[OPTION...] [IMAGE]",
                    "layoutgen terminal.png --scale 0.076 --entrance 2158,4441 --exit 1842,4441 > layout.json\n"
                    "layoutgen --generate pier --gate-count 12 --picture pier.png > layout.json"}};
    const auto& image = tool.operand("IMAGE");
    const std::vector sources{layoutgen::picture_source(tool, image), layoutgen::generated_source(tool),
                              layoutgen::streets_source(tool)};
    tool.threads();

    return tool.run(argc, argv, [&] {
        const LayoutSource& source = picked(sources, tool);
        if (image && !source.flag.empty()) {
            throw cli::UsageError{"--" + source.flag + " reads no picture", "leave out the one or the other"};
        }
        std::ostream& out = tool.output();
        if (const auto layout = source.make()) {
            write_layout(out, *layout);
        }
    });
}
