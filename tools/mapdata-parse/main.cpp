#include <scenario/formats/mapdata.hpp>
#include <scenario/formats/rescue.hpp>

#include <unistd.h>

#include "tools/common/cli/table_files.hpp"
#include "tools/common/cli/tool.hpp"

using namespace scenario;

int main(int argc, char* argv[]) {
    using Writer = void (*)(std::ostream&, const Census&);
    cli::Tool tool{{"mapdata-parse", "check a mapdata.txt, and write it as JSON or tidy text", "[FILE] [OPTION...]",
                    "mapdata-parse maps/town/mapdata.txt --map maps/town\n"
                    "mapdata-parse maps/town/mapdata.txt --census ages.csv --format mapdata -o mapdata.txt"}};
    const auto& file = tool.operand("FILE");
    const auto& map_dir = tool.optional({"map", "DIR", "check the rules against this map too"}, cli::text());
    const auto& age_table =
        tool.optional({"census", "FILE", "take genders and ages from a table or a workbook"}, cli::text());
    const cli::TableFiles tables{tool};
    const auto& write =
        tool.choice<Writer>("format", {{"json", write_mapdata_json}, {"mapdata", write_mapdata}}, "what to write");

    return tool.run(argc, argv, [&] {
        Reporter& reporter = tool.terminal();
        const auto town =
            map_dir ? std::optional{read_town(*map_dir, reporter, MapKind::legacy, tables.settings())} : std::nullopt;
        const auto ages = age_table ? std::optional{read_age_table(tables.read(*age_table), reporter)} : std::nullopt;

        // An age table alone is the start of a new file.
        const bool is_optional = ages && !file;
        const Source source = is_optional && isatty(STDIN_FILENO) != 0
                                  ? Source{}
                                  : read_source(file.value_or("-"), mapdata_limit_bytes,
                                                is_optional ? EmptyInput::accept : EmptyInput::refuse);
        if (source.bytes.starts_with('{') == (write == write_mapdata_json)) {
            tool.allow_update(file.value_or("-"));
        }
        if (source.bytes.empty()) {
            reporter.note({}, "these are the gender and age keys alone; add civilian_num or population_density");
            write(tool.output(), *ages);
        } else {
            write(tool.output(), read_mapdata(source, reporter, {town ? &*town : nullptr, ages ? &*ages : nullptr}));
        }
    });
}
