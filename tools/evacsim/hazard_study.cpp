#include "tools/evacsim/hazard_study.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/town/evacuation/hazard_results.hpp"

namespace scenario::evacsim {
namespace {

using namespace evacuation;

/// That of somebody who leaves at the last moment, in m/s.
double leaving_speed(const Inputs& inputs) {
    constexpr double slow_adult = 0.8;
    return inputs.people.speeds ? inputs.people.speeds->least : slow_adult;
}

bool shows_leaving(const EvacuationStudy& study) {
    return study.format == "html" || !study.buildings.empty();
}

study::Figures caught_by_delay(const HazardFacts& hazard, const Inputs& inputs, std::size_t replication) {
    EvacuationOptions people = inputs.people;
    people.departures.clear();
    study::Figures caught;
    for (std::size_t point = 0; point < hazard.delays; ++point) {
        people.least_reaction_seconds = people.most_reaction_seconds = static_cast<double>(point) * hazard.delay_step;
        const Result result =
            QueueModel{inputs.streets, inputs.quake(replication), people, replication}.run(inputs.shelters);
        caught.emplace_back(
            static_cast<double>(std::ranges::count(result.people, evacuation::Outcome::caught, &Arrival::outcome)));
    }
    return caught;
}

}  // namespace

void describe_hazard(EvacuationStudy& study, const Options& options, const Inputs& inputs) {
    study.hazard = hazard_facts(inputs.setting, inputs.shelters);
    if (options.picture || options.format == "html") {
        study.hazard->grid = sample_hazard(inputs.setting);
    }
    if (inputs.districts.exist()) {
        study.tables[districts_table].rows = inputs.districts.names;
    }
    if (shows_leaving(study) && !inputs.town.buildings.empty()) {
        study.assumed["leave_by"] = fmt::format(
            "The last time to leave is for somebody who walks at {:g} m/s by the best way, meets no jam and finds "
            "room.",
            leaving_speed(inputs));
    }
}

void record_hazard(study::Record& record, const EvacuationStudy& study, const Inputs& inputs, std::size_t replication,
                   const QueueModel& model, const Result& result) {
    add_hazard_figures(record, study, model.evacuees(), inputs.shelters, result);
    if (shows_leaving(study)) {
        record.tables[leaving_table] = leaving_figures(model, inputs.shelters, leaving_speed(inputs));
    }
    if (study.format == "html" || study.format == "delays") {
        record.tables[delays_table] = caught_by_delay(*study.hazard, inputs, replication);
    }
}

}  // namespace scenario::evacsim
