#include <scenario/formats/quake.hpp>
#include <scenario/formats/rescue.hpp>
#include <scenario/quake.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <numeric>

#include "formats/io/text/json.hpp"
#include "formats/town/quake/damage_table.hpp"
#include "formats/town/quake/picture.hpp"
#include "formats/town/quake/report.hpp"
#include "formats/town/rescue/place_tables.hpp"
#include "libscenario/base/core/words.hpp"
#include "tools/common/cli/table_files.hpp"
#include "tools/common/study_options/study_options.hpp"
#include "tools/common/town_options/people_options.hpp"
#include "tools/quakesim/shaking_options.hpp"

using namespace scenario;
using namespace scenario::quake;

namespace {

constexpr std::size_t scenario_limit_bytes = std::size_t{1} << 32U;

constexpr int usual_for_report = 100;
constexpr int usual_for_table = 20;

DebrisReach debris_reach(std::string_view typed) {
    const auto ends = split(typed, "-");
    const auto metres = cli::number(0, 10);
    if (ends.size() > 2 || ends.front().empty() || metres(ends.front()) > metres(ends.back())) {
        throw Error{fmt::format("{} is not MIN-MAX", in_quotes(typed)),
                    "write the metres for each floor, as in 0.7-2.8"};
    }
    return {metres(ends.front()), metres(ends.back())};
}

struct Options {
    cli::Tool& tool;
    const std::optional<std::string>& operand = tool.operand("MAPDIR");
    const std::optional<std::string>& gisini =
        tool.optional({"gisini", "FILE", "who is where: a gisini.txt or scenario.xml"}, cli::text());
    cli::ThinningOptions thinning{tool};
    cli::ShakingOptions shaking{tool};
    const std::optional<std::string>& fragility = tool.optional(
        {"fragility", "kobe|hazus|FILE", "how buildings fail and people are hurt (default hazus outside Japan)"},
        cli::text());
    const DesignCode& code = tool.option<DesignCode>(
        {"code", "pre|low|moderate|high", "Hazus's level of seismic design"}, "low", [](std::string_view typed) {
            return static_cast<DesignCode>(
                cli::word_index(typed, {design_code_names.begin(), design_code_names.end()}));
        });
    const DebrisReach& debris =
        tool.option<DebrisReach>({"debris", "MIN-MAX", "how far a wall falls, in metres for each floor"},
                                 fmt::format("{}-{}", DebrisReach{}.least, DebrisReach{}.most), debris_reach);
    const std::optional<std::string>& compare =
        tool.optional({"compare", "FILE", "report this scenario minus that one, such as another hour"}, cli::text());
    const std::string& format = tool.choice<std::string>(
        "format", {{"report", "report"}, {"damage", "damage"}, {"replications", "replications"}}, "what to write");
    const std::optional<std::string>& picture =
        tool.optional({"picture", "FILE", "draw a map of the damage, as SVG"}, cli::file_of({".svg"}));
    cli::StudyOptions runs{tool, operand, "earthquakes",
                           fmt::format("{}, or {} for --format damage", usual_for_report, usual_for_table)};
    cli::TableFiles tables{tool};
    const std::uint64_t& seed = tool.seed();

    [[nodiscard]] int usual_replications() const { return format == "damage" ? usual_for_table : usual_for_report; }

    void check() const {
        shaking.check();
        if (!gisini) {
            throw cli::UsageError{"--gisini FILE is required", "gisini-gen makes a scenario for an hour of the day"};
        }
        if (tool.given("shard")) {
            tool.refuse({"picture", "legacy-files"}, "does not go with --shard");
        }
        if (format == "damage") {
            tool.refuse({"compare"}, "goes only with --format report or replications");
        }
    }
};

struct Inputs {
    cli::ShakenMap map;
    Scenario scenario;
    Scenario compared;
    cli::Shaking shaking;
    FragilityTable fragility;
};

Inputs read_inputs(const Options& options, const std::filesystem::path& folder) {
    Reporter& reporter = options.tool.terminal();
    Inputs inputs;
    {
        const Source source = read_source(*options.gisini, scenario_limit_bytes);
        inputs.map = cli::read_shaken_map(folder, map_kind_of(source));
        inputs.scenario = read_scenario(source, inputs.map.town, reporter);
    }
    options.thinning.apply(inputs.scenario, *options.gisini, folder);
    if (options.compare) {
        inputs.compared = read_scenario(read_source(*options.compare, scenario_limit_bytes), inputs.map.town, reporter);
        options.thinning.apply(inputs.compared, *options.compare, folder);
    }
    const std::string fragility = options.fragility ? *options.fragility : usual_fragility(inputs.map.town);
    if (auto shipped = shipped_fragility_table(fragility)) {
        inputs.fragility = std::move(*shipped);
    } else {
        inputs.fragility = read_fragility_table(options.tables.read(fragility), reporter);
    }
    inputs.map.town.details = read_place_details(folder, inputs.map.town, reporter, options.tables.settings());
    inputs.shaking = options.shaking.read(inputs.map);
    return inputs;
}

std::string code_name(const Options& options) {
    return std::string{design_code_names.at(static_cast<std::size_t>(options.code))};
}

Json assumptions_of(const Options& options, const Inputs& inputs, const BuildingTypes& types) {
    Json assumed{{"people", placement_sentence(Thinning{inputs.scenario})}};
    if (!options.fragility) {
        assumed["fragility"] = inputs.fragility.name;
    }
    if (!options.tool.given("code") && types.uses_code) {
        assumed["code"] = code_name(options);
    }
    if (inputs.fragility.name == "kobe") {
        assumed["occupants_of_a_wooden_house"] = 2.5;
        assumed["slight_injuries_in_wood"] = "8% in a destroyed house, and 1% in a half-destroyed one";
        assumed["injuries_in_steel_and_concrete"] = "as in Hazus's moderate and complete states";
    }
    if (inputs.fragility.needs_every_structure && types.uses_code) {
        assumed["trapped"] = "Tokyo's rate, in complete and collapsed buildings";
    }
    assumed["structures_guessed"] = types.guessed;
    if (!options.tool.given("debris")) {
        // The source of the default reach.
        assumed.update({{"metres_per_floor", 7}, {"debris_share_of_height", {0.1, 0.4}}});
    }
    assumed.update(
        {{"least_harmful_pga", least_harmful_acceleration},
         {"least_passable_width", least_passable_width},
         {"not_modelled", {"fire", "harm to people outdoors", "liquefaction", "tsunami", "aftershocks", "rescue"}}});
    return assumed;
}

QuakeStudy describe_study(const Options& options, const Inputs& inputs, const BuildingTypes& types,
                          const quake::Occupants& occupants) {
    QuakeStudy study;
    study.format = options.format;
    study.seed = options.seed;
    study.replications = options.runs.replications(options.usual_replications());
    study.compared = options.compare;
    study.town = {.buildings = inputs.map.town.buildings.size(),
                  .roads = inputs.map.town.roads.size(),
                  .civilians = inputs.scenario.civilians.size(),
                  .reduction_ratio = inputs.scenario.reduction_ratio.value_or(1),
                  .people = Thinning{inputs.scenario}.people(),
                  .indoors = occupants.all.size()};
    const auto& accelerations = inputs.shaking.accelerations;
    const auto [least, most] = std::ranges::minmax(accelerations);
    const double mean = std::accumulate(accelerations.begin(), accelerations.end(), 0.0) / std::ssize(accelerations);
    study.pga = {least, std::clamp(mean, least, most), most};
    study.fragility = std::filesystem::path{inputs.fragility.name}.filename().string();
    if (types.uses_code) {
        study.code = code_name(options);
    }
    study.types = types.counts;
    study.debris = options.debris;
    study.assumed = assumptions_of(options, inputs, types);
    options.runs.prepare(study);
    return study;
}

Caption caption_of(const Options& options, const QuakeStudy& study, const study::Summary& summary) {
    const double least = study.pga.min;
    const double most = study.pga.max;
    const std::size_t people = study.town.people;
    Caption caption;
    caption.title =
        fmt::format("An earthquake of {}{:.2g} g", least < most ? fmt::format("{:.2g} to ", least) : "", most);
    caption.subtitle = headline(study, summary);
    caption.notes.push_back(fmt::format(
        "{} with seed {}. Scenario {}: {}. Fragility: {}{}.",
        study.replications > 1 ? fmt::format("Means of {} replications", study.replications) : "One replication",
        study.seed, std::filesystem::path{*options.gisini}.filename().string(),
        people == 1 ? "1 person" : fmt::format("{} people", people), study.fragility,
        study.code ? fmt::format(", {} code", *study.code) : ""));
    caption.notes.emplace_back("A planning estimate. It leaves out fire, and harm to people outdoors.");
    return caption;
}

void simulate(const Options& options) {
    cli::Tool& tool = options.tool;
    options.check();
    const Inputs inputs = read_inputs(options, options.operand.value_or("."));
    const BuildingTypes types = choose_types(inputs.fragility, options.code, inputs.map.town);
    if (tool.given("code") && !types.uses_code) {
        tool.terminal().warn({},
                             fmt::format("--code has no effect, since {} has no code levels for these buildings",
                                         in_quotes(inputs.fragility.name)),
                             "--fragility hazus has them");
    }
    if (types.unused_structures > 0) {
        tool.terminal().note(
            {inputs.map.town.details.buildings_file},
            fmt::format("{} has no type for the structure of {}, and goes by their material",
                        in_quotes(inputs.fragility.name), counted(types.unused_structures, "building")));
    }
    const Quake quake{inputs.map.town, types.of_building, inputs.shaking.accelerations, options.debris, options.seed};
    const quake::Occupants occupants{inputs.map.town, inputs.scenario};
    const quake::Occupants compared{inputs.map.town, inputs.compared};
    const QuakeStudy study = describe_study(options, inputs, types, occupants);
    if (options.shaking.wants_legacy_files()) {
        options.shaking.write_legacy_files(inputs.map, inputs.shaking, quake.strike(1, occupants));
    }

    std::optional<TableWriter> table;
    if (options.format == "damage") {
        table.emplace(inputs.map.town, inputs.scenario);
    }
    std::optional<DamagePicture> picture;
    std::ostream* picture_file = nullptr;
    if (options.picture) {
        picture.emplace(inputs.map.town, occupants);
        picture_file = &tool.outputs().open(*options.picture);
    }
    std::atomic<std::size_t> done;
    const auto replicate = [&](std::size_t number) {
        const Damage damage = quake.strike(static_cast<std::uint32_t>(number + 1), occupants);
        study::Record record;
        record.metrics = metrics_of(damage);
        if (options.compare) {
            record.difference =
                study::difference(record.metrics, metrics_of(quake.strike(damage.replication, compared)));
        }
        record.text = table ? table->rows(damage) : "";
        if (picture) {
            picture->add(damage);
        }
        tool.terminal().progress(
            "replications", static_cast<double>(++done) / options.runs.own_replications(options.usual_replications()));
        return record;
    };
    const std::size_t size = inputs.map.town.buildings.size() + occupants.all.size();
    const study::Summary summary = options.runs.run(study, {replicate, std::clamp<std::size_t>(200'000 / size, 1, 64)});
    if (picture) {
        picture->write(*picture_file, caption_of(options, study, summary));
    }
}

}  // namespace

int main(int argc, char* argv[]) {
    cli::Tool tool{{"quakesim", "estimate what an earthquake destroys, and who is hurt or trapped",
                    "[MAPDIR] --gisini FILE [--pga G | --shaking FILE] [OPTION...]",
                    "quakesim maps/town --gisini night.txt --pga 0.6 --picture damage.svg\n"
                    "quakesim maps/town --gisini night.txt --compare noon.txt --pga 0.6"}};
    const Options options{tool};
    tool.threads();
    return tool.run(argc, argv, [&] {
        options.runs.check();
        if (options.runs.merging()) {
            QuakeStudy study;
            options.runs.merge(study, options.format);
        } else {
            simulate(options);
        }
    });
}
