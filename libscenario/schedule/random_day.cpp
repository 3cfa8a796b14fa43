#include <scenario/schedule.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace scenario {

Schedule random_schedule(const RandomDay& day, std::vector<Gate> gates, std::uint64_t seed) {
    if (gates.empty()) {
        throw Error{"a random day needs at least one gate"};
    }
    std::vector<std::pair<Flight, GateIndex>> drawn;
    for (const FlightType type : {FlightType::arrival, FlightType::departure}) {
        const Random flights = Random{seed, "random day"}.fork(to_string(type));
        for (int number = 0; number < day.flights; ++number) {
            Random random = flights.fork(static_cast<std::uint64_t>(number));
            const Minutes time = std::floor(random.uniform(RandomDay::first_time, day.length) * 60) / 60;
            const int passengers = random.between(day.passengers.min, day.passengers.max);
            drawn.emplace_back(Flight{.type = type, .time = time, .passengers = passengers},
                               static_cast<GateIndex>(random.below(gates.size())));
        }
    }
    std::ranges::stable_sort(drawn, {}, [](const auto& entry) { return entry.first.time; });

    Schedule schedule{.file = "random day", .gates = std::move(gates)};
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
