#include <scenario/schedule.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace {

std::uint32_t append_flight(Schedule& schedule, Flight flight, FlightType type) {
    flight.type = type;
    flight.stay = static_cast<std::uint32_t>(schedule.stays.size());
    schedule.flights.push_back(std::move(flight));
    return static_cast<std::uint32_t>(schedule.flights.size() - 1);
}

}  // namespace

std::string_view to_string(FlightType type) {
    return type == FlightType::arrival ? "arrival" : "departure";
}

std::uint32_t Schedule::add_flight(Flight flight, GateIndex gate) {
    const FlightType type = flight.type;
    Stay stay{.gate = gate};
    (type == FlightType::arrival ? stay.arrival : stay.departure) = append_flight(*this, std::move(flight), type);
    stays.push_back(stay);
    return flights.back().stay;
}

std::uint32_t Schedule::add_turnaround(Flight arrival, Flight departure, GateIndex gate) {
    stays.push_back({.arrival = append_flight(*this, std::move(arrival), FlightType::arrival),
                     .departure = append_flight(*this, std::move(departure), FlightType::departure),
                     .gate = gate});
    return flights.back().stay;
}

Plan Schedule::plan() const {
    Plan given(stays.size());
    std::ranges::transform(stays, given.begin(), &Stay::gate);
    return given;
}

std::string_view Schedule::gate_name(GateIndex gate) const {
    if (at_terminal(gate)) {
        return gates[gate].name;
    }
    return gate == remote_gate ? "remote" : "";
}

std::string Schedule::refusal(GateIndex gate, const Stay& stay) const {
    if (accepts(gate, stay)) {
        return {};
    }
    std::vector<std::string> refused;
    for (const auto& trait : kinds[stay.kind].traits) {
        if (!trait.accepted[gate]) {
            refused.push_back(trait.description);
        }
    }
    return refused.empty() ? "this kind of flight" : listed(refused, 10, "or");
}

Period planned_period(const Schedule& schedule, const Stay& stay, const Procedures& procedures) {
    const Minutes first = schedule.flights[stay.first_flight()].time;
    if (!stay.arrival) {
        return {first - procedures.departure_stay, first};
    }
    if (!stay.departure) {
        return {first, first + procedures.arrival_stay()};
    }
    // A tail number may join two flights of the same minute, and their aircraft still needs a gate.
    const Minutes last = schedule.flights[*stay.departure].time;
    return {first, last > first ? last : first + 1};
}

Minutes shortest_stay(const Stay& stay, const Period& planned, const Procedures& procedures) {
    const Minutes length = planned.end - planned.start;
    return stay.turnaround() ? std::min(length, procedures.min_turn) : length;
}

const std::vector<Minutes>& DelaySamples::of(const Schedule& schedule, const Flight& flight) const {
    if (flight.type == FlightType::arrival) {
        return arrivals;
    }
    return schedule.stays[flight.stay].turnaround() && !linked_departures.empty() ? linked_departures : departures;
}

Minutes outside_delay(const Schedule& schedule, const Flight& flight, const DelaySamples& samples, Random random) {
    const auto& pool = samples.of(schedule, flight);
    return pool.empty() ? flight.delay.value_or(0) : pool[random.below(pool.size())];
}

std::string clock_time(Minutes time) {
    const long long seconds = std::llround(std::abs(time) * 60);
    const std::string text = fmt::format("{}{}:{:02}", time < 0 ? "-" : "", seconds / 3600, seconds / 60 % 60);
    return seconds % 60 == 0 ? text : fmt::format("{}:{:02}", text, seconds % 60);
}

}  // namespace scenario
