#include "formats/airport/day/study.hpp"

#include <algorithm>
#include <filesystem>
#include <iterator>

#include "formats/airport/day/page.hpp"
#include "formats/airport/day/queues.hpp"
#include "formats/airport/day/report.hpp"
#include "formats/airport/day/tables.hpp"
#include "formats/report/study/replications.hpp"

namespace scenario::airport {
namespace {

std::size_t delay_band(Minutes delay) {
    if (delay <= 0) {
        return delay < 0 ? 0 : 1;
    }
    return 2 + static_cast<std::size_t>(std::ranges::upper_bound(delay_band_ends, delay) - delay_band_ends.begin());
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
    }
}

Json GateStudy::store() const {
    return {{"model", to_string(model)}, {"policy", policy}, {"flights", flights}, {"levels", levels}};
}

void GateStudy::restore(const Json& facts) {
    constexpr std::array models{Model::crowd, Model::walk, Model::gates};
    const auto name = facts.at("model").get<std::string>();
    const auto found = std::ranges::find_if(models, [&](Model known) { return to_string(known) == name; });
    policy = facts.at("policy").get<std::string>();
    flights = static_cast<std::size_t>(whole_number(facts.at("flights")));
    levels = member(facts, "levels", Json::array()).get<std::vector<std::vector<Minutes>>>();
    if (found == models.end() || levels.size() != tables[checkpoints_table].rows.size() ||
        std::ranges::any_of(levels, [](const auto& bounds) { return bounds.empty(); })) {
        throw Error{"these are not the facts of a day"};
    }
    model = *found;
}

std::vector<std::string> GateStudy::input_names() const {
    std::vector<std::string> names(inputs.size());
    std::ranges::transform(inputs, names.begin(),
                           [](const std::string& path) { return std::filesystem::path{path}.filename().string(); });
    return names;
}

study::Record record_day(const Day& day) {
    study::Record record{.metrics = {day.metrics.values.begin(), day.metrics.values.end()},
                         .tables = {{}, study::Figures(delay_bands, 0.0), {static_cast<double>(day.agent_steps)}}};
    record.tables[gates_table].reserve(day.gates.size() * gate_columns.size());
    for (const GateFigures& gate : day.gates) {
        for (const GateColumn& column : gate_columns) {
            record.tables[gates_table].emplace_back(gate.*column.figure);
        }
    }
    for (const FlightState& flight : day.flights) {
        auto& count = record.tables[delays_table][delay_band(flight.total_delay)];
        count = count.value_or(0) + 1;
    }
    return record;
}

}  // namespace scenario::airport
