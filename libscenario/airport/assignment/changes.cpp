#include "libscenario/airport/assignment/changes.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>

namespace scenario::assignment {
namespace {

bool has_two_gates(const Stay& stay) {
    return stay.departure_gate != no_gate && stay.departure_gate != stay.gate;
}

Minutes first_time(const Schedule& schedule, std::uint32_t stay) {
    return schedule.flights[schedule.stays[stay].first_flight()].time;
}

}  // namespace

std::vector<std::uint32_t> two_gate_stays(const Schedule& schedule) {
    std::vector<std::uint32_t> stays;
    for (std::uint32_t stay = 0; stay < schedule.stays.size(); ++stay) {
        if (has_two_gates(schedule.stays[stay])) {
            stays.push_back(stay);
        }
    }
    return stays;
}

std::vector<std::uint32_t> changed_stays(const Schedule& schedule, const Plan& plan) {
    std::vector<std::uint32_t> stays;
    for (std::uint32_t index = 0; index < plan.size(); ++index) {
        const Stay& stay = schedule.stays[index];
        if (has_two_gates(stay) || (stay.gate != no_gate && stay.gate != plan[index])) {
            stays.push_back(index);
        }
    }
    std::ranges::stable_sort(stays, {}, [&](std::uint32_t stay) { return first_time(schedule, stay); });
    return stays;
}

std::vector<Change> credit_changes(const Schedule& schedule, const Plan& plan, std::span<const FlightFigures> before,
                                   std::span<const FlightFigures> after) {
    std::vector<Change> changes;
    std::vector<std::optional<std::size_t>> change_of(plan.size());
    std::map<GateIndex, std::vector<std::size_t>> changes_at;
    for (const std::uint32_t stay : changed_stays(schedule, plan)) {
        change_of[stay] = changes.size();
        changes_at[schedule.stays[stay].gate].push_back(changes.size());
        changes_at[plan[stay]].push_back(changes.size());
        changes.push_back({stay});
    }
    const auto time_of = [&](std::size_t change) { return first_time(schedule, changes[change].stay); };
    for (std::size_t flight = 0; flight < schedule.flights.size(); ++flight) {
        const std::uint32_t stay = schedule.flights[flight].stay;
        std::optional<std::size_t> credited = change_of[stay];
        if (credited) {
            changes[*credited].before.add(before[flight]);
            changes[*credited].after.add(after[flight]);
        } else if (const auto& near = changes_at[plan[stay]]; !near.empty() && schedule.stays[stay].gate != no_gate) {
            const Minutes time = first_time(schedule, stay);
            const auto next = std::ranges::lower_bound(near, time, {}, time_of);
            const bool earlier = next == near.end() ||
                                 (next != near.begin() && time - time_of(*std::prev(next)) <= time_of(*next) - time);
            credited = *(earlier ? std::prev(next) : next);
        }
        if (credited) {
            changes[*credited].gate_wait_saved += before[flight].gate_wait - after[flight].gate_wait;
            changes[*credited].passenger_minutes_saved +=
                before[flight].passenger_minutes - after[flight].passenger_minutes;
        }
    }
    return changes;
}

}  // namespace scenario::assignment
