#include "libscenario/airport/timetable.hpp"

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
        requests.emplace_back(need.request, !stay.arrival, stay.first_flight());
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
    while (const Period* closure = closure_during(gate, {start, due(stay, start)})) {
        start = snap(closure->end);
    }
    return {start, due(stay, start)};
}

}  // namespace scenario::airport
