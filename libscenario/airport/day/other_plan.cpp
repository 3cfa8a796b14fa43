#include "libscenario/airport/day/other_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <string_view>
#include <tuple>

#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace {

/// For each flight of `schedule`, its twin in `other`.
std::vector<std::uint32_t> match_flights(const Schedule& schedule, const Schedule& other) {
    // Files with dates count their times from their own first days.
    const Minutes shift =
        schedule.first_day && other.first_day ? (*other.first_day - *schedule.first_day) * minutes_per_day : 0;
    const auto key = [](const Flight& flight, Minutes offset) {
        return std::tuple{std::string_view{flight.name}, flight.type, std::llround((flight.time + offset) * 60)};
    };
    std::multimap<std::tuple<std::string_view, FlightType, long long>, std::uint32_t> exact;
    std::multimap<std::string_view, std::uint32_t> by_name;
    for (std::uint32_t index = 0; index < other.flights.size(); ++index) {
        exact.emplace(key(other.flights[index], shift), index);
        by_name.emplace(other.flights[index].name, index);
    }
    std::vector<std::uint32_t> twins;
    std::vector<bool> taken(other.flights.size());
    for (const Flight& flight : schedule.flights) {
        const auto [first, last] = by_name.equal_range(flight.name);
        if (const auto same = exact.lower_bound(key(flight, 0)); same != exact.end() && same->first == key(flight, 0)) {
            twins.push_back(same->second);
            exact.erase(same);
        } else if (first != last && std::next(first) == last) {
            twins.push_back(first->second);
        }
        if (twins.size() <= static_cast<std::size_t>(&flight - schedule.flights.data()) || taken[twins.back()]) {
            throw Error{schedule.location(flight),
                        fmt::format("the {} {} at {} has no match in {}", to_string(flight.type),
                                    in_quotes(flight.name), clock_time(flight.time), other.file),
                        "flights match by name, type and time, or by name alone where that is unique"};
        }
        taken[twins.back()] = true;
    }
    if (const auto spare = std::find(taken.begin(), taken.end(), false); spare != taken.end()) {
        const Flight& flight = other.flights[spare - taken.begin()];
        throw Error{other.location(flight),
                    fmt::format("flight {} has no match in {}", in_quotes(flight.name), schedule.file),
                    "both plans must be for the same flights"};
    }
    return twins;
}

}  // namespace

Plan plan_from_flights(const Schedule& schedule, const std::vector<GateIndex>& gates, const Location& where) {
    Plan plan(schedule.stays.size(), no_gate);
    for (std::size_t flight = 0; flight < gates.size(); ++flight) {
        const std::uint32_t index = schedule.flights[flight].stay;
        if (plan[index] == no_gate) {
            plan[index] = gates[flight];
        } else if (gates[flight] != no_gate && gates[flight] != plan[index]) {
            const Stay& stay = schedule.stays[index];
            throw Error{
                where,
                fmt::format("the flights {} and {} are one aircraft, but have the gates {} and {}",
                            in_quotes(schedule.flights[*stay.arrival].name),
                            in_quotes(schedule.flights[*stay.departure].name),
                            in_quotes(schedule.gate_name(plan[index])), in_quotes(schedule.gate_name(gates[flight]))),
                "a turnaround holds one gate from in to out"};
        }
    }
    return plan;
}

Schedule with_plan_of(Schedule schedule, const Schedule& other) {
    std::vector<GateIndex> gates;
    gates.reserve(schedule.flights.size());
    for (const std::uint32_t twin : match_flights(schedule, other)) {
        gates.push_back(other.stays[other.flights[twin].stay].gate);
    }
    // The same gates keep this schedule's closures, which a plan alone does not have.
    if (!other.gates.empty() && !std::ranges::equal(schedule.gates, other.gates, {}, &Gate::name, &Gate::name)) {
        schedule.gates = other.gates;
    }
    const Plan plan = plan_from_flights(schedule, gates, {other.file});
    for (std::size_t stay = 0; stay < plan.size(); ++stay) {
        schedule.stays[stay].gate = plan[stay];
    }
    return schedule;
}

std::vector<std::uint32_t> misplaced_stays(const Schedule& schedule, const Plan& plan) {
    std::vector<std::uint32_t> misplaced;
    for (std::uint32_t stay = 0; stay < plan.size(); ++stay) {
        if (!schedule.accepts(plan[stay], schedule.stays[stay])) {
            misplaced.push_back(stay);
        }
    }
    return misplaced;
}

}  // namespace scenario
