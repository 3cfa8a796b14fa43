#include <scenario/formats/rescue.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <numeric>

#include "formats/io/text/json.hpp"
#include "formats/report/study/estimates.hpp"
#include "formats/town/quake/damage_table.hpp"
#include "formats/town/quake/fragility_table.hpp"
#include "formats/town/quake/picture.hpp"
#include "formats/town/quake/report.hpp"
#include "formats/town/rescue/place_tables.hpp"
#include "libscenario/base/core/words.hpp"
#include "libscenario/base/study/digest.hpp"
#include "libscenario/town/quake/quake.hpp"
#include "tools/common/cli/table_files.hpp"
#include "tools/common/study_options/study_options.hpp"
#include "tools/quakesim/shaking_options.hpp"

using namespace scenario;
using namespace scenario::damage;

namespace {

constexpr std::size_t scenario_limit_bytes = std::size_t{1} << 32U;

struct Options {
    cli::Tool& tool;
    const std::optional<std::string>& operand = tool.operand("MAPDIR");
    const std::optional<std::string>& gisini =
        tool.optional({"gisini", "FILE", "who is where: a gisini.txt or scenario.xml"}, cli::text());
    cli::ShakingOptions shaking{tool};
    const std::string& fragility =
        tool.option({"fragility", "kobe|hazus|FILE", "how buildings fail and people are hurt"}, "kobe", cli::text());
    const DesignCode& code = tool.option<DesignCode>(
        {"code", "pre|low|moderate|high", "Hazus's level of seismic design"}, "low", [](std::string_view typed) {
            return static_cast<DesignCode>(
                cli::word_index(typed, {design_code_names.begin(), design_code_names.end()}));
        });
    const std::optional<std::string>& compare =
        tool.optional({"compare", "FILE", "report this scenario minus that one, such as another hour"}, cli::text());
    const std::string& format =
        tool.choice<std::string>("format", {{"report", "report"}, {"damage", "damage"}}, "what to write");
    const std::optional<std::string>& picture =
        tool.optional({"picture", "FILE", "draw a map of the damage, as SVG"}, cli::file_of({".svg"}));
    cli::StudyOptions runs{tool, operand, "earthquakes"};
    cli::TableFiles tables{tool};
    const std::uint64_t& seed = tool.seed();

    void check() const {
        shaking.check();
        if (!gisini) {
            throw cli::UsageError{"--gisini FILE is required", "gisini-gen makes a scenario for an hour of the day"};
        }
        if (tool.given("shard")) {
            tool.refuse({"picture", "legacy-files"}, "does not go with --shard");
        }
        if (format != "report") {
            tool.refuse({"compare"}, "goes only with --format report");
        }
    }
};

struct Inputs {
    cli::ShakenMap map;
    Scenario scenario;
    Scenario compared;
    PlaceDetails details;
    cli::Shaking shaking;
    Source fragility_file;
    FragilityTable fragility;
};

Inputs read_inputs(const Options& options, const std::filesystem::path& folder) {
    Reporter& reporter = options.tool.terminal();
    Inputs inputs;
    const auto shipped = shipped_fragility_table(options.fragility);
    Reporter silent;
    inputs.fragility_file = shipped ? *shipped : options.tables.read(options.fragility);
    inputs.fragility = read_fragility_table(inputs.fragility_file, shipped ? silent : reporter);
    if (options.tool.given("code") && !inputs.fragility.has_codes()) {
        reporter.warn({},
                      fmt::format("--code has no effect, since {} has no code levels", in_quotes(options.fragility)),
                      "--fragility hazus has them");
    }
    {
        const Source source = read_source(*options.gisini, scenario_limit_bytes);
        inputs.map = cli::read_shaken_map(
            folder, scenario_format(source) == ScenarioFormat::xml ? MapKind::modern : MapKind::legacy);
        inputs.scenario = read_scenario(source, inputs.map.town, reporter);
    }
    if (options.compare) {
        inputs.compared = read_scenario(read_source(*options.compare, scenario_limit_bytes), inputs.map.town, reporter);
    }
    inputs.details = read_place_details(folder, inputs.map.town, reporter, options.tables.encoding());
    inputs.shaking = options.shaking.read(inputs.map);
    return inputs;
}

/// What the report says beside its metrics.
Json facts_of(const Options& options, const Inputs& inputs, const BuildingTypes& types, const Occupants& occupants) {
    const auto& accelerations = inputs.shaking.accelerations;
    const auto [least, most] = std::ranges::minmax(accelerations);
    const double mean = std::accumulate(accelerations.begin(), accelerations.end(), 0.0) / std::ssize(accelerations);
    const Json code =
        inputs.fragility.has_codes() ? Json(design_code_names.at(static_cast<std::size_t>(options.code))) : Json();
    Json counts = Json::object();
    for (const auto& [type, count] : types.counts) {
        counts.append(type, count);
    }
    Json assumed = Json::object();
    if (!options.tool.given("fragility")) {
        assumed["fragility"] = options.fragility;
    }
    if (!options.tool.given("code") && !code.is_null()) {
        assumed["code"] = code;
    }
    if (inputs.fragility.name == "kobe") {
        assumed["occupants_of_a_wooden_house"] = 2.5;
        assumed["injuries_in_steel_and_concrete"] = "as in Hazus's complete state";
    } else if (inputs.fragility.name == "hazus") {
        assumed["trapped"] = "Tokyo's rate, in complete and collapsed buildings";
    }
    assumed.update(
        {{"structures_guessed", types.guessed},
         {"metres_per_floor", Debris::metres_per_floor},
         {"debris_share_of_height", {Debris::least_throw, Debris::most_throw}},
         {"least_passable_width", least_passable_width},
         {"not_modelled", {"fire", "harm to people outdoors", "liquefaction", "tsunami", "aftershocks", "rescue"}}});
    return {{"town",
             {{"buildings", inputs.map.town.buildings.size()},
              {"roads", inputs.map.town.roads.size()},
              {"people", inputs.scenario.civilians.size()},
              {"indoors", occupants.all.size()}}},
            {"pga", {{"min", least}, {"mean", std::clamp(mean, least, most)}, {"max", most}}},
            {"fragility",
             {{"table", std::filesystem::path{inputs.fragility.name}.filename().string()},
              {"code", code},
              {"buildings", counts}}},
            {"assumed", assumed}};
}

std::uint64_t digest_of(const Inputs& inputs) {
    study::Digest digest;
    digest.add(inputs.fragility_file.bytes, inputs.shaking.accelerations);
    for (const auto& building : inputs.map.town.buildings) {
        digest.add(building.id, building.material, building.floors, building.floor_area, building.position.x,
                   building.position.y);
    }
    for (const auto& road : inputs.map.town.roads) {
        digest.add(road.id, road.surface);
    }
    for (const auto& building : inputs.details.buildings) {
        digest.add(building.use, building.structure);
    }
    for (const auto& road : inputs.details.roads) {
        digest.add(road.level);
    }
    for (const Scenario* people : {&inputs.scenario, &inputs.compared}) {
        for (const Civilian& civilian : people->civilians) {
            digest.add(civilian.place);
        }
    }
    return digest.value();
}

Caption caption_of(const Options& options, const Inputs& inputs, const study::Study& study,
                   const study::Summary& summary) {
    const auto [least, most] = std::ranges::minmax(inputs.shaking.accelerations);
    const auto name = [](const std::string& path) { return std::filesystem::path{path}.filename().string(); };
    Caption caption;
    caption.title =
        fmt::format("An earthquake of {}{:.2g} g", least < most ? fmt::format("{:.2g} to ", least) : "", most);
    caption.subtitle = headline(study, summary);
    caption.notes.push_back(fmt::format(
        "{} with seed {}. Scenario {}: {}. Fragility: {}{}.",
        study.replications > 1 ? fmt::format("Means of {} replications", study.replications) : "One replication",
        study.seed, name(*options.gisini), counted(inputs.scenario.civilians.size(), "civilian"),
        name(inputs.fragility.name),
        inputs.fragility.has_codes()
            ? fmt::format(", {} code", design_code_names.at(static_cast<std::size_t>(options.code)))
            : ""));
    caption.notes.emplace_back("A planning estimate. It leaves out fire, and harm to people outdoors.");
    return caption;
}

study::Output study_output() {
    return study::table_or_report("damage", table_header, write_report);
}

void simulate(const Options& options, study::Study study) {
    cli::Tool& tool = options.tool;
    options.check();
    const Inputs inputs = read_inputs(options, options.operand.value_or("."));
    const BuildingTypes types = choose_types(inputs.fragility, options.code, inputs.map.town, inputs.details);
    if (types.unused_structures > 0) {
        tool.terminal().note({inputs.details.buildings_file},
                             fmt::format("{} has no type for the structure of {}, and goes by their material",
                                         in_quotes(options.fragility), counted(types.unused_structures, "building")));
    }
    const Quake quake{inputs.map.town, inputs.details, types.of_building, inputs.shaking.accelerations, options.seed};
    const Occupants occupants{inputs.map.town, inputs.scenario.civilians};
    const Occupants compared{inputs.map.town, inputs.compared.civilians};
    study.format = options.format;
    study.seed = options.seed;
    study.compared = options.compare;
    study.settings["facts"] = json_text(facts_of(options, inputs, types, occupants));
    study.labels["files"] = json_text(tool.inputs());
    if (options.shaking.wants_legacy_files()) {
        options.shaking.write_legacy_files(inputs.map, inputs.shaking, quake.strike(1, occupants));
    }

    std::optional<TableWriter> table;
    if (options.format == "damage") {
        table.emplace(inputs.map.town, inputs.scenario.civilians);
    }
    study::Output output = study_output();
    std::optional<DamagePicture> picture;
    if (options.picture) {
        picture.emplace(inputs.map.town, occupants);
        output.end = [&, end = output.end, file = &tool.outputs().open(*options.picture)](
                         std::ostream& out, const study::Study& finished, const study::Summary& summary) {
            end(out, finished, summary);
            picture->write(*file, caption_of(options, inputs, finished, summary));
        };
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
        tool.terminal().progress("replications", static_cast<double>(++done) / options.runs.own_replications());
        return record;
    };
    const std::size_t size = inputs.map.town.buildings.size() + occupants.all.size();
    options.runs.run(std::move(study), {replicate, std::clamp<std::size_t>(200'000 / size, 1, 64)}, output,
                     [&] { return digest_of(inputs); });
}

}  // namespace

int main(int argc, char* argv[]) {
    cli::Tool tool{{"quakesim", "estimate what an earthquake destroys, and who is hurt or trapped",
                    "[MAPDIR] --gisini FILE [--pga G | --shaking FILE] [OPTION...]",
                    "quakesim maps/town --gisini night.txt --pga 0.6 --replications 100 --picture damage.svg\n"
                    "quakesim maps/town --gisini night.txt --compare noon.txt --pga 0.6 --replications 100"}};
    const Options options{tool};
    tool.threads();
    return tool.run(argc, argv, [&] {
        options.runs.check();
        study::Study blank{"quakesim"};
        blank.metrics = damage::metric_names();
        if (options.runs.merging()) {
            options.runs.merge(blank, options.format, study_output());
        } else {
            simulate(options, blank);
        }
    });
}
