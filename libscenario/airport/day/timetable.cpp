#include "libscenario/airport/day/timetable.hpp"

#include <algorithm>
#include <tuple>

namespace scenario::airport {

Timetable::Timetable(const Schedule& schedule, const Procedures& procedures, std::span<const Minutes> delays) {
    std::vector<std::tuple<Minutes, bool, std::uint32_t>> requests;
    requests.reserve(schedule.stays.size());
    m_needs.reserve(schedule.stays.size());
    for (const Stay& stay : schedule.stays) {
        const Period planned = planned_period(schedule, stay, procedures);
        Need need{.request = snap(planned.start + delays[stay.first_flight()]),
                  .length = shortest_stay(stay, planned, procedures)};
        if (stay.turnaround()) {
            need.earliest_out = snap(planned.end + delays[*stay.departure]);
        }
        m_needs.push_back(need);
    }
    for (std::uint32_t index = 0; index < m_needs.size(); ++index) {
        const Stay& stay = schedule.stays[index];
        if (stay.other_part && stay.departure) {
            const Minutes towed = due(*stay.other_part, request(*stay.other_part)) + procedures.tow_time;
            m_needs[index].request = std::max(request(index), snap(towed));
        }
        requests.emplace_back(request(index), !stay.arrival, stay.first_flight());
    }
    std::ranges::sort(requests);
    m_order.reserve(requests.size());
    for (const auto& request : requests) {
        const std::uint32_t stay = schedule.flights[std::get<2>(request)].stay;
        m_needs[stay].rank = static_cast<std::uint32_t>(m_order.size());
        m_order.push_back(stay);
    }
}

Period Timetable::open_period(const Gate& gate, std::uint32_t stay, Minutes start) const {
    while (const auto closure = start == never ? std::nullopt : next_closure(gate, {start, due(stay, start)})) {
        start = m_needs[stay].length > longest_opening(gate) + 1e-6 ? never : snap(closure->end);
    }
    return {start, due(stay, start)};
}

}  // namespace scenario::airport
