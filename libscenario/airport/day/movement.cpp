#include "libscenario/airport/day/movement.hpp"

#include <algorithm>

namespace scenario::airport {

PassengerMovement::PassengerMovement(const DayState& day) : m_day{day}, m_lounge{day} {
    if (day.conditions.checkpoints && day.conditions.model != Model::gates) {
        m_screening.emplace(day);
    }
}

void PassengerMovement::unsettle(Ticket ticket) {
    if (const auto departure = m_day.bound_for(ticket)) {
        m_unsettled.resize(m_day.schedule.flights.size());
        ++m_unsettled[*departure];
    }
}

void PassengerMovement::settle(Ticket ticket) {
    if (const auto departure = m_day.bound_for(ticket); departure && --m_unsettled[*departure] == 0) {
        m_settled.push_back(*departure);
    }
}

std::optional<std::uint32_t> PassengerMovement::advance(Minutes until) {
    while (m_settled.empty() && m_journeys && m_journeys->advance(60 * until)) {
    }
    if (m_settled.empty()) {
        return std::nullopt;
    }
    const std::uint32_t departure = m_settled.back();
    m_settled.pop_back();
    return departure;
}

Minutes PassengerMovement::last_at_gate(std::uint32_t departure) const {
    if (!m_unsettled.empty() && m_unsettled[departure] > 0) {
        return never;
    }
    Minutes last = -never;
    m_day.for_each_expected(departure, [&](Ticket ticket) { last = std::max(last, passage(ticket).end); });
    return last;
}

}  // namespace scenario::airport
