#include "formats/airport/day/study.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <iterator>

#include "formats/airport/day/page.hpp"
#include "formats/airport/day/queues.hpp"
#include "formats/airport/day/report.hpp"
#include "formats/airport/day/service.hpp"
#include "formats/airport/day/tables.hpp"
#include "formats/report/study/replications.hpp"
#include "formats/report/study/stored_values.hpp"

namespace scenario::airport {
namespace {

std::size_t delay_band(Minutes delay) {
    if (delay <= 0) {
        return delay < 0 ? 0 : 1;
    }
    return 2 + static_cast<std::size_t>(std::ranges::upper_bound(delay_band_ends, delay) - delay_band_ends.begin());
}

/// An end that is not finite is null.
Json period_json(Period period) {
    const auto end = [](Minutes time) { return std::isfinite(time) ? Json(time) : Json{}; };
    return Json::array({end(period.start), end(period.end)});
}

double stored_time(const Json& time) {
    constexpr double farthest = 1e10;
    if (std::abs(time.get<double>()) > farthest) {
        throw Error{"this is no time of a schedule"};
    }
    return time.get<double>();
}

Period stored_period(const Json& ends) {
    return {ends.at(0).is_null() ? all_time.start : stored_time(ends.at(0)),
            ends.at(1).is_null() ? all_time.end : stored_time(ends.at(1))};
}

Json planning_facts(const GateStudy& study) {
    Json places = Json::array();
    for (const RatedPlace& place : study.places) {
        const Standard& standard = place.standard;
        places.push_back(Json::array({place.name, place.kind, place.is_gate, place.area.value_or(0), standard.min_space,
                                      standard.max_space, standard.min_wait, standard.max_wait}));
    }
    Json rosters = Json::array();
    for (const auto& shifts : study.shifts) {
        Json& roster = rosters.emplace_back(Json::array());
        for (const journey::Roster::Shift& shift : shifts) {
            roster.push_back(Json::array({shift.from, shift.until, shift.servers}));
        }
    }
    const auto& first_day = study.occasion.first_day;
    return {{"airport", study.occasion.airport},
            {"first_day", first_day ? Json(*first_day) : Json{}},
            {"flights", period_json(study.occasion.flights)},
            {"period", period_json(study.period)},
            {"growth", study.growth},
            {"rated", period_json(study.rated)},
            {"places", places},
            {"shifts", rosters}};
}

void restore_planning(const Json& facts, GateStudy& study) {
    constexpr double latest_day = 3e6;
    study.occasion.airport = facts.at("airport").get<std::string>();
    if (const Json& day = facts.at("first_day"); !day.is_null()) {
        study.occasion.first_day = static_cast<std::int32_t>(std::clamp(day.get<double>(), -latest_day, latest_day));
    }
    study.occasion.flights = {stored_time(facts.at("flights").at(0)), stored_time(facts.at("flights").at(1))};
    study.period = stored_period(facts.at("period"));
    study.growth = facts.at("growth").get<double>();
    study.rated = {stored_time(facts.at("rated").at(0)), stored_period(facts.at("rated")).end};
    for (const Json& place : facts.at("places")) {
        const auto figure = [&](std::size_t index) { return place.at(index).get<double>(); };
        study.places.push_back({place.at(0).get<std::string>(), place.at(1).get<std::string>(), place.at(2).get<bool>(),
                                figure(3) > 0 ? std::optional{figure(3)} : std::nullopt,
                                Standard{"", figure(4), figure(5), figure(6), std::max(figure(7), 1e-9)}});
    }
    for (const Json& roster : facts.at("shifts")) {
        auto& shifts = study.shifts.emplace_back();
        for (const Json& shift : roster) {
            shifts.push_back({stored_time(shift.at(0)), stored_time(shift.at(1)),
                              study::stored_integer<std::uint16_t>(shift.at(2))});
        }
    }
}

}  // namespace

GateStudy::GateStudy() {
    tool = "gatesim";
    metrics.assign(metric_names.begin(), metric_names.end());
    first_metrics = 14;
    from_any_shard.insert(from_any_shard.end(), {"days", "queues"});
    tables = {{"gates"}, {"delays", {"flights"}, {}, true}, {"agent_steps", {"count"}, {}, true}};
    for (const GateColumn& column : gate_columns) {
        tables[gates_table].columns.emplace_back(column.name);
    }
    std::ranges::move(blank_queue_tables(), std::back_inserter(tables));
    tables.push_back(blank_service_table());
}

void GateStudy::write_record(std::ostream& out, std::string_view form, const study::Record& day) const {
    if (form == "days") {
        study::write_replication(out, *this, day, study::SeedColumn::without);
    } else if (form == "flights") {
        out << (day.replication == 1 ? flights_header : "") << day.text;
    } else if (form == "passengers") {
        out << (day.replication == 1 ? passengers_header(!tables[checkpoints_table].rows.empty()) : "") << day.text;
    }
}

void GateStudy::write_summary(std::ostream& out, std::string_view form, const study::Summary& summary) const {
    if (form == "report") {
        write_study_report(out, *this, summary);
    } else if (form == "html") {
        write_study_page(out, *this, summary);
    } else if (form == "queues") {
        write_queue_table(out, *this, summary);
    } else if (form == "service") {
        write_service_table(out, *this, summary);
    }
}

Json GateStudy::store() const {
    return {{"model", to_string(model)},
            {"policy", policy},
            {"flights", flights},
            {"levels", levels},
            {"planning", planning_facts(*this)}};
}

void GateStudy::restore(const Json& facts) {
    constexpr std::array models{Model::crowd, Model::walk, Model::gates};
    const auto name = facts.at("model").get<std::string>();
    const auto found = std::ranges::find_if(models, [&](Model known) { return to_string(known) == name; });
    policy = facts.at("policy").get<std::string>();
    flights = study::stored_integer<std::size_t>(facts.at("flights"));
    levels = member(facts, "levels", Json::array()).get<std::vector<std::vector<Minutes>>>();
    if (found == models.end() || levels.size() != tables[checkpoints_table].rows.size() ||
        std::ranges::any_of(levels, [](const auto& bounds) { return bounds.empty(); })) {
        throw Error{"these are not the facts of a day"};
    }
    model = *found;
    if (facts.contains("planning")) {
        restore_planning(facts.at("planning"), *this);
    }
}

std::vector<std::string> GateStudy::input_names() const {
    std::vector<std::string> names(inputs.size());
    std::ranges::transform(inputs, names.begin(),
                           [](const std::string& path) { return std::filesystem::path{path}.filename().string(); });
    return names;
}

study::Record record_day(const Day& day, const Schedule& schedule, Period period) {
    study::Record record{.metrics = {day.metrics.values.begin(), day.metrics.values.end()},
                         .tables = {{}, study::Figures(delay_bands, 0.0), {static_cast<double>(day.agent_steps)}}};
    record.tables[gates_table].reserve(day.gates.size() * gate_columns.size());
    for (const GateFigures& gate : day.gates) {
        for (const GateColumn& column : gate_columns) {
            record.tables[gates_table].emplace_back(gate.*column.figure);
        }
    }
    for (std::size_t flight = 0; flight < day.flights.size(); ++flight) {
        auto& count = record.tables[delays_table][delay_band(day.flights[flight].total_delay)];
        count = count.value_or(0) + (is_during(schedule.flights[flight].time, period) ? 1 : 0);
    }
    return record;
}

}  // namespace scenario::airport
