#include "libscenario/airport/day/other_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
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
    const auto key = [](std::string_view name, const Flight& flight, Minutes offset) {
        return std::tuple{name, flight.type, std::llround((flight.time + offset) * 60)};
    };
    std::multimap<std::tuple<std::string_view, FlightType, long long>, std::uint32_t> exact;
    std::multimap<std::string_view, std::uint32_t> by_name;
    for (std::uint32_t index = 0; index < other.flights.size(); ++index) {
        exact.emplace(key(other.flights[index].name, other.flights[index], shift), index);
        by_name.emplace(other.flights[index].name, index);
    }
    std::vector<std::uint32_t> twins;
    std::vector<bool> taken(other.flights.size());
    std::set<std::string_view> aliases;
    for (const Flight& flight : schedule.flights) {
        const auto take = [&](std::string_view name) {
            const auto same = exact.lower_bound(key(name, flight, 0));
            return same != exact.end() && same->first == key(name, flight, 0)
                       ? std::optional{exact.extract(same).mapped()}
                       : std::nullopt;
        };
        std::optional<std::uint32_t> twin = take(flight.name);
        // The other table may know the flight by one of its codeshares.
        for (const std::string& alias : flight.aliases) {
            twin = twin ? twin : take(alias);
            aliases.insert(alias);
        }
        if (!twin && by_name.count(flight.name) == 1) {
            twin = by_name.find(flight.name)->second;
        }
        if (!twin || taken[*twin]) {
            throw Error{schedule.location(flight),
                        fmt::format("the {} {} at {} has no match in {}", to_string(flight.type),
                                    in_quotes(flight.name), clock_time(flight.time), other.file),
                        "flights match by name, type and time, or by name alone where that is unique"};
        }
        twins.push_back(*twin);
        taken[*twin] = true;
    }
    for (std::size_t spare = 0; spare < taken.size(); ++spare) {
        if (const Flight& flight = other.flights[spare]; !taken[spare] && !aliases.contains(flight.name)) {
            throw Error{other.location(flight),
                        fmt::format("flight {} has no match in {}", in_quotes(flight.name), schedule.file),
                        "both plans must be for the same flights"};
        }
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
    const std::vector<std::uint32_t> twins = match_flights(schedule, other);
    for (const std::uint32_t twin : twins) {
        const GateIndex gate = other.stays[other.flights[twin].stay].gate;
        schedule.flights[gates.size()].borrows_gate = other.flights[twin].borrows_gate || gate == no_gate;
        gates.push_back(gate);
    }
    // The same gates keep this schedule's closures, which a plan alone does not have.
    if (!other.gates.empty() && !std::ranges::equal(schedule.gates, other.gates, {}, &Gate::name, &Gate::name)) {
        schedule.gates = other.gates;
    }
    const Plan plan = plan_from_flights(schedule, gates, {other.file});
    for (std::size_t stay = 0; stay < plan.size(); ++stay) {
        schedule.stays[stay].gate = plan[stay];
        const auto departure = schedule.stays[stay].departure;
        schedule.stays[stay].departure_gate =
            departure ? other.stays[other.flights[twins[*departure]].stay].departure_gate : no_gate;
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
