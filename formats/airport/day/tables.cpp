#include "formats/airport/day/tables.hpp"

#include <fmt/format.h>

#include "formats/io/text/escape.hpp"

namespace scenario::airport {
namespace {

/// Calls `visit(metric, is_difference)` for the columns of `days`. The first 14 metrics come before their differences,
/// and each later one is followed by its own, so that no column moves when a metric is added.
template <typename Visit>
void for_day_columns(const study::Study& study, const Visit& visit) {
    for (std::size_t first = 0, end = 14; first < study.metrics.size(); first = end++) {
        for (int pass = 0; pass < (study.compared ? 2 : 1); ++pass) {
            for (std::size_t metric = first; metric < end; ++metric) {
                visit(metric, pass == 1);
            }
        }
    }
}

}  // namespace

std::string table_header(const study::Study& study) {
    if (study.format == "flights") {
        return "replication,flight,type,gate,scheduled,gate_in,gate_out,total_delay,gate_wait,passenger_wait\n";
    }
    if (study.format == "passengers") {
        return fmt::format(
            "replication,passenger,flight,type,gate,connection,spawn,speed,walk,walk_time,done,outcome{}\n",
            study.tables[checkpoints_table].rows.empty() ? "" : ",queue_wait,service_time");
    }
    std::string header = "replication";
    for_day_columns(study, [&](std::size_t metric, bool is_difference) {
        header += (is_difference ? ",difference_" : ",") + study.metrics[metric];
    });
    return header + '\n';
}

std::string day_row(const study::Study& study, const study::Record& day) {
    std::string row = std::to_string(day.replication);
    for_day_columns(study, [&](std::size_t metric, bool is_difference) {
        const auto& value = (is_difference ? day.difference : day.metrics)[metric];
        row += value ? fmt::format(",{}", *value) : ",";
    });
    return row + '\n';
}

std::string flight_rows(std::size_t replication, const Simulation& simulation) {
    const Schedule& schedule = simulation.schedule();
    std::string rows;
    for (std::uint32_t index = 0; index < schedule.flights.size(); ++index) {
        const Flight& flight = schedule.flights[index];
        const FlightState state = simulation.flight(index);
        rows += fmt::format("{},{},{},{},{},{},{},{},{},{}\n", replication, csv_cell(flight.name),
                            to_string(flight.type), csv_cell(schedule.gate_name(state.gate)), flight.time,
                            state.gate_in, state.gate_out, state.total_delay, state.gate_wait, state.passenger_wait);
    }
    return rows;
}

std::string passenger_rows(std::size_t replication, const Simulation& simulation) {
    constexpr std::array<std::string_view, 3> outcomes{"boarded", "exited", "left-behind"};
    const Schedule& schedule = simulation.schedule();
    std::string rows;
    std::size_t number = 0;
    for (std::uint32_t index = 0; index < schedule.flights.size(); ++index) {
        const Flight& flight = schedule.flights[index];
        const std::string cells = fmt::format("{},{},{}", csv_cell(flight.name), to_string(flight.type),
                                              csv_cell(schedule.gate_name(simulation.flight(index).gate)));
        for (const Passenger& passenger : simulation.passengers(index)) {
            rows += fmt::format("{},{},{},{},{},{},{},{},{},{}", replication, ++number, cells,
                                passenger.connection ? csv_cell(schedule.flights[*passenger.connection].name) : "",
                                passenger.spawn, passenger.speed, passenger.metres, passenger.walk_time, passenger.done,
                                outcomes[static_cast<std::size_t>(passenger.outcome)]);
            rows += simulation.conditions().checkpoints
                        ? fmt::format(",{},{}\n", passenger.queue_wait, passenger.service_time)
                        : "\n";
        }
    }
    return rows;
}

}  // namespace scenario::airport
