#include "formats/town/evacuation/hazard_results.hpp"

#include <scenario/evacuation/metrics.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/io/text/print.hpp"
#include "formats/report/study/breakdown_table.hpp"
#include "formats/report/study/estimates.hpp"
#include "formats/town/evacuation/breakdown.hpp"

namespace scenario::evacuation {
namespace {

/// 1 for each building and road from which anybody is caught. Somebody at a node counts for a road that ends there.
study::Figures caught_by_start(const Setting& setting, const Result& result) {
    using Kind = Setting::Place::Kind;
    const std::size_t buildings = setting.town.buildings.size();
    study::Figures caught(buildings + setting.town.roads.size(), 0.0);
    for (std::size_t person = 0; person < result.people.size(); ++person) {
        const auto [kind, index] = setting.places[person];
        if (result.people[person].outcome != Outcome::caught) {
            continue;
        }
        if (kind != Kind::node) {
            caught[kind == Kind::building ? index : buildings + index] = 1;
        } else if (const auto roads = setting.graph.roads_at(index); !roads.empty()) {
            caught[buildings + roads.front()] = 1;
        }
    }
    return caught;
}

study::Figures exposure_of(const Evacuees& evacuees, std::span<const Shelter> shelters, const Result& result) {
    const auto is_off_map = [&](Point point) { return std::isnan(evacuees.setting().hazard.mapped_time(point)); };
    std::vector<bool> shelter_is_off_map(shelters.size());
    for (std::size_t i = 0; i < shelters.size(); ++i) {
        shelter_is_off_map[i] = shelters[i].kind != Shelter::Kind::ground && is_off_map(shelters[i].position);
    }
    const std::vector<std::optional<Point>> halts = halts_of_parties(evacuees, result);
    std::array<double, 3> counts{};
    for (Index person = 0; person < result.people.size(); ++person) {
        const Arrival& arrival = result.people[person];
        bool is_outside = std::isnan(evacuees.mapped_time(person));
        counts[exposed_in_path] += evacuees.hazard_time(person) < never ? 1 : 0;
        counts[exposed_start_outside] += is_outside ? 1 : 0;
        if (const Index party = evacuees.party_of(person); arrival.outcome == Outcome::safe) {
            is_outside = shelter_is_off_map[arrival.shelter];
        } else if (party != none && !halts.empty() && halts[party]) {
            is_outside = is_off_map(*halts[party]);
        }
        counts[exposed_end_outside] += is_outside ? 1 : 0;
    }
    return {counts.begin(), counts.end()};
}

}  // namespace

std::vector<study::Breakdown> hazard_tables() {
    return {{"ages", {"people", "caught"}, {}, true},
            {"exposure", {"in_path", "start_outside", "end_outside"}, {}, true},
            {"starts", {"caught"}, {}, true, true},
            {"leaving", {"reached_at", "leave_by", "p_no_way"}, {}, false, true},
            {"delays", {"caught"}, {}, true}};
}

std::vector<std::optional<Point>> halts_of_parties(const Evacuees& evacuees, const Result& result) {
    std::vector<std::optional<Point>> halts(result.halts.empty() ? 0 : evacuees.parties().size());
    for (const auto& [person, position] : result.halts) {
        halts[evacuees.party_of(person)] = position;
    }
    return halts;
}

void add_hazard_figures(study::Record& record, const EvacuationStudy& study, const Evacuees& evacuees,
                        std::span<const Shelter> shelters, const Result& result) {
    study::Figures& ages = record.tables[ages_table];
    ages.assign(2 * age_groups.size(), 0.0);
    for (std::size_t person = 0; person < result.people.size(); ++person) {
        const std::size_t row = 2 * age_group_of(evacuees.setting().civilian_of(person));
        *ages[row + age_people] += 1;
        *ages[row + age_caught] += result.people[person].outcome == Outcome::caught ? 1 : 0;
    }
    record.tables[exposure_table] = exposure_of(evacuees, shelters, result);
    if (!study.roads.empty()) {
        record.tables[starts_table] = caught_by_start(evacuees.setting(), result);
    }
}

study::Figures leaving_figures(const QueueModel& model, std::span<const Shelter> shelters, double speed) {
    const Setting& setting = model.evacuees().setting();
    const auto finite = [](double time) { return time < never ? std::optional{std::floor(time)} : std::nullopt; };
    study::Figures figures;
    std::size_t building = 0;
    for (const std::optional<double>& last : model.last_departures(shelters, speed)) {
        figures.insert(figures.end(), {finite(setting.hazard.time_at(setting.town.buildings[building++].position)),
                                       finite(last.value_or(never)), last ? 0 : 1});
    }
    return figures;
}

Json hazard_json(const EvacuationStudy& study, const study::Summary& summary) {
    Json json{{"first_arrival", study.hazard->first_arrival}, {"roads_reached", study.hazard->roads_reached}};
    const std::vector<std::string>& exposures = study.tables[exposure_table].columns;
    for (std::size_t column = 0; column < exposures.size(); ++column) {
        json[exposures[column]] = study::estimate_json(summary.cell(exposure_table, 0, column));
    }
    const auto group = [](const char* key, const std::string& name, const Sample& people, const Sample& caught) {
        return Json{{key, name}, {"people", people.mean()}, {"caught", study::estimate_json(caught)}};
    };
    json["by_age"] = Json::array();
    for (std::size_t row = 0; row < age_groups.size(); ++row) {
        if (const Sample& people = summary.cell(ages_table, row, age_people); people.mean() > 0) {
            json["by_age"].push_back(
                group("ages", age_groups.at(row).name, people, summary.cell(ages_table, row, age_caught)));
        }
    }
    json["by_district"] = Json::array();
    for (const std::size_t row : study::shown_rows(study, summary, districts_table)) {
        if (summary.cell(districts_table, row, metric("people")).mean() > 0) {
            json["by_district"].push_back(group("district", study.tables[districts_table].rows[row],
                                                summary.cell(districts_table, row, metric("people")),
                                                summary.cell(districts_table, row, metric("caught"))));
        }
    }
    return json;
}

void write_delays(std::ostream& out, const EvacuationStudy& study, const study::Summary& summary) {
    out << "delay,caught,low,high\n";
    for (std::size_t row = 0; study.hazard && row < summary.rows(delays_table); ++row) {
        const std::optional<Interval> range = summary.cell(delays_table, row).range90();
        print(out, "{}{},{}\n", static_cast<double>(row) * study.hazard->delay_step,
              study::mean_cells(study, summary, delays_table, row),
              range ? fmt::format("{:.10g},{:.10g}", range->low, range->high) : ",");
    }
}

}  // namespace scenario::evacuation
