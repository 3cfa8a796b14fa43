#include "formats/airport/day/tables.hpp"

#include <fmt/format.h>

#include "formats/io/text/escape.hpp"

namespace scenario::airport {

std::string passengers_header(bool has_checkpoints) {
    return fmt::format("replication,passenger,flight,type,gate,connection,spawn,speed,walk,walk_time,done,outcome{}\n",
                       has_checkpoints ? ",queue_wait,service_time" : "");
}

std::string flight_rows(std::size_t replication, const Simulation& simulation) {
    const Schedule& schedule = simulation.schedule();
    std::string rows;
    for (std::uint32_t index = 0; index < schedule.flights.size(); ++index) {
        const Flight& flight = schedule.flights[index];
        if (!is_during(flight.time, simulation.conditions().period)) {
            continue;
        }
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
            ++number;
            if (!is_during(passenger.spawn, simulation.conditions().period)) {
                continue;
            }
            rows += fmt::format("{},{},{},{},{},{},{},{},{},{}", replication, number, cells,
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
