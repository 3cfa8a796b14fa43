#include <scenario/formats/layout.hpp>

#include "tools/layoutgen/source.hpp"

int main(int argc, char* argv[]) {
    using namespace scenario;
    cli::Tool tool{{"layoutgen", "make a layout from a picture of a terminal, or make one up", "--generate FORM",
                    "layoutgen --generate pier --gate-count 12 > layout.json"}};
    const auto source = layoutgen::generated_source(tool);
    return tool.run(argc, argv, [&] {
        if (!tool.given(source.flag)) {
            throw cli::UsageError{"--generate is needed"};
        }
        write_layout(tool.output(), *source.make());
    });
}
