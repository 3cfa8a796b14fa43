#include <scenario/formats/rescue.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <stdexcept>

#include "formats/report/study/estimates.hpp"
#include "formats/town/evacuation/outputs.hpp"
#include "libscenario/town/evacuation/traffic.hpp"
#include "tools/evacsim/inputs.hpp"
#include "tools/evacsim/suggestions.hpp"

namespace scenario::evacsim {
namespace {

using namespace evacuation;

/// `town` is called only for a page.
study::Output study_output(const std::function<const Town&(const study::Study&)>& town) {
    study::Output output = study::table_or_report("arrivals", arrivals_header, write_report);
    output.from_any_shard = {"report", "shelters"};
    output.end = [town, report = output.end](std::ostream& out, const study::Study& study,
                                             const study::Summary& summary) {
        report(out, study, summary);
        if (study.format == "roads") {
            write_roads(out, study, summary);
        } else if (study.format == "shelters") {
            write_shelters(out, study, summary);
        } else if (study.format == "html") {
            write_page(out, town(study), study, summary);
        }
    };
    return output;
}

study::Study describe_study(const Options& options, const Inputs& inputs) {
    study::Study study = blank_study();
    study.format = options.format;
    study.seed = options.seed;
    study.replications = inputs.replications;
    study.compared = options.compared;
    for (const Shelter& shelter : inputs.shelters) {
        study.tables[shelters_table].rows.push_back(json_text(shelter_json(shelter)));
    }
    if (options.picture || options.format == "roads" || options.format == "html") {
        study.tables[roads_table].rows = road_rows(inputs.town);
    }
    Json assumed = options.files.assumptions(inputs.setting, inputs, inputs.people);
    assumed["streets"] =
        fmt::format("Each second, a street takes in {} person for each metre of width. It holds {} on a square metre.",
                    flow_per_metre, jam_density);
    study.settings["assumed"] = json_text(assumed);
    study.settings["who"] = inputs.people.who == Who::all ? "all" : "needed";
    study.settings["map-kind"] = inputs.town.kind == MapKind::modern ? "modern" : "legacy";
    study.labels["map"] = options.map.value_or(".");
    study.labels["files"] = json_text(options.tool.inputs());
    if (options.suggest) {
        study.settings["suggested"] = json_text(suggest(options, inputs));
    }
    return study;
}

void simulate(const Options& options) {
    const Inputs inputs{options};
    std::ostream& out = options.tool.output();
    if (options.format == "frames") {
        write_frames(out, inputs.model(0), inputs.shelters, 1 / options.fps);
        return;
    }
    std::ostream* picture = options.picture ? &options.tool.outputs().open(*options.picture) : nullptr;
    const study::Study study = describe_study(options, inputs);

    std::atomic<std::size_t> done{0};
    const auto replicate = [&](std::size_t replication) {
        const QueueModel model = inputs.model(replication);
        const Result result = model.run(inputs.shelters);
        const auto other = options.compared ? std::optional{model.run(inputs.compared)} : std::nullopt;
        study::Record record = make_record(study, model.evacuees(), result, other ? &*other : nullptr);
        if (options.format == "arrivals") {
            const std::size_t number =
                inputs.quakes.size() > 1 ? inputs.quake(replication).replication : replication + 1;
            record.text = arrival_rows(fmt::format("{},", number), inputs.setting.thinning, result, inputs.shelters);
        }
        options.tool.terminal().progress("evacuating",
                                         static_cast<double>(++done) / static_cast<double>(study.replications));
        return record;
    };
    study::Output output = study_output([&](const study::Study&) -> const Town& { return inputs.town; });
    output.end = [&, write = output.end](std::ostream& to, const study::Study& whole, const study::Summary& summary) {
        write(to, whole, summary);
        if (picture != nullptr) {
            write_picture(*picture, inputs.town, whole, summary);
        }
    };
    options.study.run(study, {replicate}, output, [&] { return inputs.digest(); });
}

/// Shards do not hold the map, so for a page it is read again.
void merge(const Options& options) {
    Town town;
    const auto read_map = [&](const study::Study& study) -> const Town& {
        const std::string& folder = study.labels.at("map");
        town = make_town(
            read_map_folder(folder, study.settings.at("map-kind") == "modern" ? MapKind::modern : MapKind::legacy));
        const auto is_row_of = [](const std::string& row, const std::string& id) { return row.starts_with(id); };
        if (!std::ranges::equal(study.tables[roads_table].rows, road_rows(town), is_row_of)) {
            throw Error{Location{folder}, "this is not the map that the shards were made from",
                        "merge them in the folder where they were run"};
        }
        return town;
    };
    try {
        options.study.merge(blank_study(), options.format, study_output(read_map));
    } catch (const std::out_of_range&) {
        throw Error{"the header of a shard is damaged", "run that shard again"};
    }
}

}  // namespace
}  // namespace scenario::evacsim

int main(int argc, char* argv[]) {
    using namespace scenario;
    cli::Tool tool{{"evacsim", "evacuate a whole city to its shelters, as queues on its streets",
                    "[MAPDIR] --gisini FILE [OPTION...]\n       evacsim --merge SHARD...",
                    "gisini-gen -starttime 5:46 maps/town --refuges 3 > gisini.txt\n"
                    "evacsim maps/town --gisini gisini.txt --replications 20 --suggest 1 --format html -o town.html"}};
    const evacsim::Options options{tool};
    return tool.run(argc, argv, [&] {
        options.check();
        options.study.merging() ? evacsim::merge(options) : evacsim::simulate(options);
    });
}
