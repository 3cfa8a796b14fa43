#include "libscenario/airport/checkpoints/replay.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "libscenario/airport/day/event_core.hpp"

namespace scenario::airport {

Replay::Replay(const Schedule& schedule, std::optional<Schedule> own, const Conditions& conditions, std::uint64_t day)
    : m_own{std::move(own)},
      m_day{m_own ? *m_own : schedule, conditions, (m_own ? *m_own : schedule).plan(), day},
      m_routes{m_day, *conditions.checkpoints},
      m_mover{[&](GoalIndex from, GoalIndex to) { return conditions.checkpoints->metres(from, to); }},
      m_journeys{*this, m_mover},
      m_waits(conditions.checkpoints->list.size()) {
    EventCore{m_day, *make_walk_movement(m_day), {}}.run_until(never);
    for (std::uint32_t flight = 0; flight < m_day.schedule.flights.size(); ++flight) {
        for (Ticket ticket{flight, 0}; m_routes.applies(flight) && ticket.number < m_day.manifest.tickets(flight);
             ++ticket.number) {
            const Manifest::Traits traits = m_day.manifest.traits(ticket);
            m_starts.push_back({m_routes.start(ticket, traits), static_cast<AgentId>(m_people.size())});
            m_people.push_back({ticket, traits.speed});
        }
    }
    journey::sort_calls(m_starts);
    m_journeys = {*this, m_mover, m_starts};
    m_journeys.set_stations(m_routes.stations(), *this);
}

void Replay::restore(const Moment& moment) {
    m_mover = moment.mover;
    m_journeys = moment.journeys;
}

/// People are stored by flight but come by time, and the days together are far larger than the processor's cache.
void Replay::prefetch_until(journey::Seconds time) const {
    auto start = std::ranges::lower_bound(m_starts, m_journeys.next_call(), {}, &journey::Call::time);
    for (; start != m_starts.end() && start->time < time; ++start) {
        __builtin_prefetch(&m_people[start->person]);
    }
}

void Replay::run_to(journey::Seconds time) {
    prefetch_until(time);
    for (std::vector<Minutes>& waits : m_waits) {
        waits.clear();
    }
    const journey::Seconds last = std::nextafter(time, -never);
    while (m_journeys.advance(last)) {
    }
}

journey::Stage Replay::next(const journey::Progress& progress) {
    const Person& person = m_people[progress.person];
    const auto queue = m_routes.next(person.ticket, person.speed, progress);
    return queue ? journey::Stage{*queue} : journey::Wait{};
}

journey::Seconds Replay::duration(const journey::Call& joins, journey::Seconds start) {
    m_waits[joins.queue].push_back((start - joins.time) / 60);
    Person& person = m_people[joins.person];
    if (std::exchange(person.served_at, joins.queue) != joins.queue) {
        person.service = m_routes.service(person.ticket, joins.queue);
    }
    return person.service;
}

}  // namespace scenario::airport
