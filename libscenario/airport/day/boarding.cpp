#include "libscenario/airport/day/boarding.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "libscenario/pedestrian/journey/servers.hpp"

namespace scenario::airport {

Minutes Boarding::line_up(std::uint32_t departure) {
    const std::uint32_t stay = m_day.schedule.flights[departure].stay;
    const Minutes opens = m_day.boarding_opens(stay);
    const Minutes closes = m_day.gate_closes(stay);
    std::vector<std::pair<Minutes, std::uint64_t>> people;
    m_day.for_each_expected(departure, [&](Ticket ticket) {
        if (const Minutes end = snap(m_movement.passage(ticket).end); end != never && end <= closes) {
            people.emplace_back(end, m_day.manifest.id(ticket));
        }
    });
    std::ranges::sort(people);
    const journey::Roster one_door{.servers = 1};
    journey::Servers door{one_door};
    Turn last{-never};
    for (const auto& [end, id] : people) {
        const journey::Seconds start = door.next_start(60 * std::max(end, opens));
        const journey::Seconds done = start + 60 / m_day.conditions.board_rate.value();
        door.occupy(start, done);
        m_turns[id] = last = {snap(done / 60), last.done > m_day.now ? last.place + 1 : 0};
    }
    return last.done;
}

Boarding::Turn Boarding::turn(Ticket ticket, const Passage& passage, std::uint32_t departure) {
    const std::uint32_t stay = m_day.schedule.flights[departure].stay;
    if (m_day.stays[stay].phase < Phase::at_gate || snap(passage.end) > m_day.gate_closes(stay)) {
        return {};
    }
    if (!m_day.conditions.board_rate) {
        return {std::max(snap(passage.end), m_day.boarding_opens(stay))};
    }
    if (m_lined_up.insert(departure).second) {
        line_up(departure);
    }
    return m_turns[m_day.manifest.id(ticket)];
}

}  // namespace scenario::airport
