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

void Replay::run_to(journey::Seconds time) {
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
    return m_routes.service(m_people[joins.person].ticket, joins.queue);
}

}  // namespace scenario::airport
