#include "formats/airport/tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/text/escape.hpp"

namespace scenario {

std::string table_header(const Study& study) {
    if (study.format == StudyFormat::flights) {
        return "replication,flight,type,gate,scheduled,gate_in,gate_out,total_delay,gate_wait,passenger_wait\n";
    }
    if (study.format == StudyFormat::passengers) {
        return "replication,passenger,flight,type,gate,connection,spawn,speed,walk,walk_time,done,outcome\n";
    }
    const std::string differences =
        study.compared ? fmt::format(",difference_{}", fmt::join(metric_names, ",difference_")) : "";
    return fmt::format("replication,{}{}\n", fmt::join(metric_names, ","), differences);
}

std::string day_row(const Study& study, const DayRecord& day) {
    std::string row = std::to_string(day.replication);
    const auto add = [&](const Metrics& metrics) {
        for (const auto& value : metrics.values) {
            row += value ? fmt::format(",{}", *value) : ",";
        }
    };
    add(day.metrics);
    if (study.compared) {
        add(day.difference);
    }
    return row + '\n';
}

std::string flight_rows(std::size_t replication, const Simulation& simulation) {
    const Schedule& schedule = simulation.schedule();
    std::string rows;
    for (std::uint32_t index = 0; index < schedule.flights.size(); ++index) {
        const Flight& flight = schedule.flights[index];
        const FlightState state = simulation.flight(index);
        rows += fmt::format("{},{},{},{},{},{},{},{},{},{}\n", replication, csv_report_cell(flight.name),
                            to_string(flight.type), csv_report_cell(schedule.gate_name(state.gate)), flight.time,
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
        const std::string cells = fmt::format("{},{},{}", csv_report_cell(flight.name), to_string(flight.type),
                                              csv_report_cell(schedule.gate_name(simulation.flight(index).gate)));
        for (const Passenger& passenger : simulation.passengers(index)) {
            rows +=
                fmt::format("{},{},{},{},{},{},{},{},{},{}\n", replication, ++number, cells,
                            passenger.connection ? csv_report_cell(schedule.flights[*passenger.connection].name) : "",
                            passenger.spawn, passenger.speed, passenger.metres, passenger.walk_time, passenger.done,
                            outcomes[static_cast<std::size_t>(passenger.outcome)]);
        }
    }
    return rows;
}

}  // namespace scenario
