#include "libscenario/town/evacuation/metrics.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace scenario::evacuation {

study::Figures metrics_of(const QueueResult& result) {
    study::Figures figures(metric_names.size(), 0.0);
    std::vector<double> times;
    for (const Arrival& arrival : result.people) {
        *figures[metric("safe") + static_cast<std::size_t>(arrival.ending)] += 1;
        *figures[metric("turned_away")] += arrival.turned_away ? 1 : 0;
        if (arrival.ending == Ending::safe) {
            times.push_back(arrival.time);
        }
    }
    figures[metric("people")] = static_cast<double>(result.people.size());
    for (const RoadUse& road : result.roads) {
        *figures[metric("delay")] += road.delay;
    }
    figures[metric("shelters_destroyed")] =
        static_cast<double>(std::ranges::count(result.shelters, true, &ShelterUse::destroyed));

    const auto percentile = [&](std::size_t percent) {
        const auto nth = times.begin() + static_cast<std::ptrdiff_t>((times.size() * percent + 99) / 100 - 1);
        std::ranges::nth_element(times, nth);
        return *nth;
    };
    if (times.empty()) {
        std::fill(&figures[metric("t50")], &figures[metric("mean_time") + 1], std::nullopt);
        return figures;
    }
    figures[metric("mean_time")] = std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
    figures[metric("t50")] = percentile(50);
    figures[metric("t90")] = percentile(90);
    figures[metric("t100")] = std::ranges::max(times);
    return figures;
}

}  // namespace scenario::evacuation
