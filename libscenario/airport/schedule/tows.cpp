#include <scenario/schedule.hpp>

#include <algorithm>
#include <utility>

namespace scenario {

void split_long_stays(Schedule& schedule, Minutes longest, const std::function<bool(const Stay&)>& may_tow) {
    // Stays keep the order in which the flights first mention each, so they are all numbered anew.
    const std::vector<Stay> whole = std::exchange(schedule.stays, {});
    const auto time = [&](std::optional<std::uint32_t> flight) { return schedule.flights[*flight].time; };
    std::vector<std::optional<std::uint32_t>> first_part(whole.size());
    for (Flight& flight : schedule.flights) {
        Stay stay = whole[flight.stay];
        const bool towed =
            stay.turnaround() && time(stay.departure) - time(stay.arrival) > longest && (!may_tow || may_tow(stay));
        const auto index = static_cast<std::uint32_t>(schedule.stays.size());
        std::optional<std::uint32_t>& first =
            first_part[stay.other_part ? std::min(flight.stay, *stay.other_part) : flight.stay];
        if (first && stay.turnaround() && !towed) {
            flight.stay = *first;
            continue;
        }
        if (towed) {
            const GateIndex departure_gate = std::exchange(stay.departure_gate, no_gate);
            (flight.type == FlightType::arrival ? stay.departure : stay.arrival).reset();
            stay.gate = stay.departure && departure_gate != no_gate ? departure_gate : stay.gate;
        }
        if (first) {
            stay.other_part = first;
            schedule.stays[*first].other_part = index;
        }
        first = index;
        flight.stay = index;
        schedule.stays.push_back(stay);
    }
}

std::size_t Schedule::tows() const {
    return std::ranges::count_if(stays, [](const Stay& stay) { return stay.other_part.has_value(); });
}

Minutes least_towed_stay(const Procedures& procedures) {
    return procedures.arrival_stay() + 2 * procedures.tow_time + procedures.departure_stay;
}

Period parked_period(const Schedule& schedule, const Stay& part, const Procedures& procedures) {
    const Stay& other = schedule.stays[part.other_part.value()];
    return {planned_period(schedule, part.arrival ? part : other, procedures).end + procedures.tow_time,
            planned_period(schedule, part.arrival ? other : part, procedures).start - procedures.tow_time};
}

}  // namespace scenario
