#include <scenario/schedule.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "libscenario/airport/schedule/names.hpp"

namespace scenario {

Schedule random_schedule(const RandomDay& day, std::vector<Gate> gates, std::uint64_t seed) {
    StayKind::Trait unpinned{std::string{unpinned_trait}};
    std::vector<GateIndex> usable;
    for (GateIndex gate = 0; gate < gates.size(); ++gate) {
        unpinned.accepted.push_back(!gates[gate].manual);
        if (!gates[gate].manual) {
            usable.push_back(gate);
        }
    }
    if (usable.empty()) {
        throw Error{"a random day needs at least one gate that is not manual"};
    }
    std::vector<std::pair<Flight, GateIndex>> drawn;
    for (const FlightType type : {FlightType::arrival, FlightType::departure}) {
        const Random flights = Random{seed, "random day"}.fork(to_string(type));
        for (int number = 0; number < day.flights; ++number) {
            Random random = flights.fork(static_cast<std::uint64_t>(number));
            const Minutes time = std::floor(random.uniform(RandomDay::first_time, day.length) * 60) / 60;
            const int passengers = random.between(day.passengers.min, day.passengers.max);
            drawn.emplace_back(Flight{.type = type, .time = time, .passengers = passengers},
                               usable[random.below(usable.size())]);
        }
    }
    std::ranges::stable_sort(drawn, {}, [](const auto& entry) { return entry.first.time; });

    Schedule schedule{.file = "random day", .gates = std::move(gates)};
    if (usable.size() < schedule.gates.size()) {
        schedule.kinds.front().accepted = unpinned.accepted;
        schedule.kinds.front().traits.push_back(unpinned);
    }
    int arrivals = 0;
    int departures = 0;
    for (auto& [flight, gate] : drawn) {
        flight.name =
            flight.type == FlightType::arrival ? fmt::format("A{}", ++arrivals) : fmt::format("D{}", ++departures);
        schedule.add_flight(std::move(flight), gate);
    }
    return schedule;
}

}  // namespace scenario
