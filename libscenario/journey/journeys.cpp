#include "libscenario/journey/journeys.hpp"

namespace scenario::journey {

void Journeys::begin(const Call& call, const Stage& stage) {
    if (const auto* walk = std::get_if<Walk>(&stage)) {
        m_mover->set_off(call, *walk);
    }
}

bool Journeys::start_is_next() const {
    return !m_starts.empty() && (m_calls.empty() || m_starts.front() < m_calls.top());
}

Seconds Journeys::next_call() const {
    if (start_is_next()) {
        return m_starts.front().time;
    }
    return m_calls.empty() ? never : m_calls.top().time;
}

bool Journeys::advance(Seconds until) {
    const Seconds next = next_call();
    const auto due = [&] { return next != never && next <= m_mover->horizon(until); };
    m_arrivals.clear();
    if (!due() && m_mover->step(until, m_arrivals)) {
        for (const Progress& arrival : m_arrivals) {
            begin(arrival, m_itinerary->next(arrival));
        }
        return true;
    }
    if (!due()) {  // A mover that finds itself stuck moves its horizon.
        return false;
    }
    const bool starts = start_is_next();
    const Call call = starts ? m_starts.front() : m_calls.top();
    if (starts) {
        m_starts = m_starts.subspan(1);
    } else {
        m_calls.pop();
    }
    begin(call, m_itinerary->next({call}));
    return true;
}

}  // namespace scenario::journey
