#include "formats/airport/day/study.hpp"

#include <algorithm>
#include <iterator>

#include "formats/airport/day/page.hpp"
#include "formats/airport/day/queues.hpp"
#include "formats/airport/day/report.hpp"
#include "formats/airport/day/tables.hpp"

namespace scenario::airport {
namespace {

std::size_t delay_band(Minutes delay) {
    if (delay <= 0) {
        return delay < 0 ? 0 : 1;
    }
    return 2 + static_cast<std::size_t>(std::ranges::upper_bound(delay_band_ends, delay) - delay_band_ends.begin());
}

void write_rows(std::ostream& out, const study::Study& study, const study::Record& day) {
    if (study.format == "days" || study.format == "flights" || study.format == "passengers") {
        out << (day.replication == 1 ? table_header(study) : "")
            << (study.format == "days" ? day_row(study, day) : day.text);
    }
}

void write_summary(std::ostream& out, const study::Study& study, const study::Summary& summary) {
    if (study.format == "report" || study.format == "html") {
        (study.format == "html" ? write_study_page : write_study_report)(out, study, summary);
    } else if (study.format == "queues") {
        write_queue_table(out, study, summary);
    }
}

}  // namespace

study::Study blank_gate_study() {
    study::Study study{
        .tool = "gatesim",
        .metrics = {metric_names.begin(), metric_names.end()},
        .tables = {{"gates"}, {"delays", {"flights"}, {}, true}, {"agent_steps", {"count"}, {}, true}},
        .settings = {{"model", ""}, {"policy", ""}, {"flights", "0"}},
        .labels = {{"schedule", ""}, {"files", "[]"}, {"assumed", "{}"}, {"sizing", ""}, {"sizing-words", ""}}};
    for (const GateColumn& column : gate_columns) {
        study.tables[gates_table].columns.emplace_back(column.name);
    }
    std::ranges::move(blank_queue_tables(), std::back_inserter(study.tables));
    return study;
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

study::Output gate_study_output() {
    return {write_rows, write_summary, {"report", "days", "queues"}};
}

}  // namespace scenario::airport
