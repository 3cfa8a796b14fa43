#include <scenario/formats/mapdata.hpp>
#include <scenario/formats/rescue.hpp>
#include <scenario/population.hpp>

#include <fmt/core.h>

#include <algorithm>

#include "formats/town/census/grammar.hpp"
#include "formats/town/census/reports.hpp"
#include "formats/town/rescue/gis_config.hpp"
#include "libscenario/base/core/words.hpp"
#include "tools/common/cli/table_files.hpp"
#include "tools/common/cli/tool.hpp"
#include "tools/gisini-gen/fixture_options.hpp"

using namespace scenario;

namespace {

/// The first three have the values of ScenarioFormat.
enum class Format { gisini, gisini_old, scenario_xml, csv, summary };

const cli::Choices<Format> formats{{"gisini", Format::gisini},
                                   {"gisini-old", Format::gisini_old},
                                   {"scenario-xml", Format::scenario_xml},
                                   {"csv", Format::csv},
                                   {"summary", Format::summary}};

TimeOfDay start_time(std::string_view typed) {
    if (const auto time = census::parse_time(typed)) {
        return *time;
    }
    throw Error{in_quotes(typed) + " is not a time of day", "write H:MM, from 0:00 to 24:00"};
}

struct Options {
    cli::Tool& tool;
    const std::optional<std::string>& operand = tool.operand("MAPDIR");
    const TimeOfDay& time = tool.required<TimeOfDay>({"starttime", "H:MM", "when the quake strikes"}, start_time);
    const std::optional<std::string>& mapdir =
        tool.optional({"mapdir", "DIR", "the same as MAPDIR (default .)"}, cli::text());
    const std::optional<std::string>& mapdata =
        tool.optional({"mapdata", "FILE", "the census, as text or JSON (default MAPDIR/mapdata.txt)"}, cli::text());
    const std::optional<std::string>& base = tool.optional(
        {"base", "FILE", "keep all of this scenario except its civilians; the counts add to it"}, cli::text());
    const Format& format = tool.choice("format", formats, "what to write");
    const std::optional<std::string>& picture =
        tool.optional({"picture", "FILE", "draw the map with its people, as SVG"}, cli::file_of({".svg"}));
    const bool& skip_unknown_ids = tool.flag("skip-unknown-ids", "make a rule's unknown IDs a warning");
    cli::FixtureOptions fixtures{tool};
    cli::TableFiles tables{tool};
    const std::uint64_t& seed = tool.seed();

    [[nodiscard]] std::filesystem::path map_folder() const { return operand.value_or(mapdir.value_or(".")); }

    [[nodiscard]] std::string census_file() const {
        const std::string beside_map = map_folder() / "mapdata.txt";
        if (!mapdata && !std::filesystem::exists(beside_map)) {
            throw Error{{beside_map},
                        "the map has no census yet",
                        "write this file, or name one with --mapdata; the line 'civilian_num 500' is enough, and "
                        "mapdata(5) has the rest"};
        }
        return mapdata.value_or(beside_map);
    }

    void check() const {
        if (operand) {
            tool.refuse({"mapdir"}, "and MAPDIR both name a map; give one");
        }
        if (picture && *picture != "-" && !lower_case(*picture).ends_with(".svg")) {
            throw cli::UsageError{"--picture writes SVG, so its name must end with .svg"};
        }
    }

    /// That of --format, or else the one that the name of -o stands for, or else that of --base.
    [[nodiscard]] Format chosen_format(const std::optional<Source>& base_source) const {
        const std::filesystem::path name = lower_case(tool.output_path().value_or(""));
        const bool is_xml = name.extension() == ".xml";
        if (tool.given("format")) {
            if ((is_xml && format != Format::scenario_xml) ||
                (name.filename() == "gisini.txt" && format > Format::gisini_old)) {
                throw cli::UsageError{
                    fmt::format("--format {} does not fit a file named {}",
                                formats[static_cast<std::size_t>(format)].first, in_quotes(*tool.output_path())),
                    "the simulators could not read it; change the name or the format"};
            }
            return format;
        }
        if (is_xml || name.extension() == ".csv" || name.extension() == ".json") {
            return is_xml ? Format::scenario_xml : (name.extension() == ".csv" ? Format::csv : Format::summary);
        }
        const Format of_base = base_source ? static_cast<Format>(scenario_format(*base_source)) : format;
        return of_base == Format::scenario_xml && name.filename() == "gisini.txt" ? Format::gisini : of_base;
    }

    /// The command that gives the same scenario. Its options have one dash, since an XML comment cannot hold two.
    [[nodiscard]] std::vector<std::string> command(Format written) const {
        std::vector<std::string> words{"gisini-gen",
                                       "-starttime",
                                       to_string(time),
                                       "-seed",
                                       std::to_string(seed),
                                       "-format",
                                       formats[static_cast<std::size_t>(written)].first};
        for (const auto& [name, value] : {std::pair{"-mapdata", mapdata}, std::pair{"-base", base}}) {
            if (value) {
                words.insert(words.end(), {name, *value});
            }
        }
        if (skip_unknown_ids) {
            words.emplace_back("-skip-unknown-ids");
        }
        if (tool.given("encoding")) {
            words.insert(words.end(), {"-encoding", tables.encoding()});
        }
        for (const ColumnChoice& choice : tables.settings()->columns) {
            words.insert(words.end(), {"-column", choice.role + '=' + choice.heading});
        }
        std::ranges::copy(fixtures.words(), std::back_inserter(words));
        words.push_back(map_folder());
        return words;
    }
};

void generate(const Options& options) {
    cli::Tool& tool = options.tool;
    Reporter& reporter = tool.terminal();
    options.check();
    const auto base = options.base ? std::optional{read_source(*options.base, std::size_t{1} << 32U)} : std::nullopt;
    const Format format = options.chosen_format(base);
    const bool for_modern_server =
        format == Format::scenario_xml || (base && scenario_format(*base) == ScenarioFormat::xml);
    const Town town = read_town(options.map_folder(), reporter, for_modern_server ? MapKind::modern : MapKind::legacy,
                                options.tables.settings());
    const Census census = read_mapdata(read_source(options.census_file(), mapdata_limit_bytes), reporter);

    Scenario scenario = base ? read_scenario(*base, town, reporter, Civilians::skip) : Scenario{};
    options.fixtures.add_to(scenario.fixtures, town, options.tables, options.seed);
    Population people = populate(town, census, options.time, options.seed, reporter,
                                 options.skip_unknown_ids ? UnknownIds::skip : UnknownIds::refuse);
    scenario.civilians = std::move(people.civilians);
    const double ratio = people.head_count.reduction_ratio;
    scenario.reduction_ratio = ratio > 0 ? std::optional{ratio} : std::nullopt;

    if (town.kind == MapKind::modern) {
        if (std::ranges::any_of(census.rules, [](const auto& rule) { return rule.material.has_value(); })) {
            warn_of_redrawn_materials(options.map_folder(), reporter);
        }
        if (!base && !tool.given("format") && format == Format::gisini) {
            reporter.note({}, "this is a modern map, whose server reads --format scenario-xml");
        }
    }
    if (format == Format::scenario_xml) {
        move_rescuers_off_nodes(scenario.fixtures, town);
    } else if (tool.given("beds")) {
        reporter.warn({}, "--beds has no effect, since only scenario.xml holds beds", "add --format scenario-xml");
    }
    if (base && format != Format::csv && format != Format::summary) {
        tool.allow_update(*options.base);
    }
    if (format == Format::csv) {
        write_civilians_csv(tool.output(), town, scenario.civilians);
    } else if (format == Format::summary) {
        write_population_summary(tool.output(), census, people, options.time, options.seed, tool.inputs());
    } else {
        write_scenario(tool.output(), scenario, static_cast<ScenarioFormat>(format), options.command(format), reporter);
    }
    if (options.picture) {
        write_town_picture(tool.outputs().open(*options.picture), town, census, scenario, options.time);
    }
}

}  // namespace

int main(int argc, char* argv[]) {
    cli::Tool tool{{"gisini-gen", "put civilians on a RoboCupRescue map where they would be at a given hour",
                    "-starttime H:MM [MAPDIR] [OPTION...]",
                    "gisini-gen -starttime 5:46 maps/town > gisini.txt\n"
                    "gisini-gen -starttime 12:00 maps/town --base gisini.txt -o gisini.txt --picture noon.svg"}};
    const Options options{tool};
    return tool.run(argc, argv, [&] { generate(options); });
}
