#include "libscenario/pedestrian/crowd/counting_lines.hpp"

#include <algorithm>
#include <utility>

namespace scenario::crowd {

void LineCounter::move(AgentId person, Point to, LevelIndex level, double time) {
    m_positions.resize(std::max(m_positions.size(), std::size_t{person} + 1));
    const std::optional<Point> from = std::exchange(m_positions[person], to);
    for (std::size_t i = 0; from && i < m_lines.size(); ++i) {
        const Segment& line = m_lines[i].line;
        const double before = cross(line.to - line.from, *from - line.from);
        const double after = cross(line.to - line.from, to - line.from);
        if (m_lines[i].level == level && (before < 0) != (after < 0) &&
            cross(to - *from, line.from - to) * cross(to - *from, line.to - to) <= 0) {
            m_crossings.push_back({i, person, after < 0 ? 1 : -1, time - m_time_step * after / (after - before)});
        }
    }
}

void LineCounter::observe(const PeopleInside& crowd) {
    for (const AgentState& agent : crowd.agents()) {
        if (!agent.on_link) {
            move(agent.id, agent.position, agent.level, crowd.time());
        } else if (agent.id < m_positions.size()) {
            m_positions[agent.id].reset();
        }
    }
}

std::vector<LineCount> LineCounter::finish(const RunResult& result) {
    for (AgentId person = 0; person < m_positions.size(); ++person) {
        if (const Outcome& outcome = result.outcomes[person]; outcome.fate == Fate::arrived) {
            move(person, outcome.position, outcome.level, outcome.time);
        }
    }
    const auto key = [](const Crossing& crossing) { return std::pair{crossing.line, crossing.person}; };
    std::ranges::stable_sort(m_crossings, {}, key);
    std::vector<LineCount> counts(m_lines.size());
    int net = 0;
    for (std::size_t i = 0; i < m_crossings.size(); ++i) {
        const Crossing& crossing = m_crossings[i];
        net += crossing.direction;
        if (net != 0 && (i + 1 == m_crossings.size() || key(m_crossings[i + 1]) != key(crossing))) {
            LineCount& count = counts[crossing.line];
            ++(std::exchange(net, 0) > 0 ? count.forward : count.backward);
            count.first = std::min(count.first.value_or(crossing.time), crossing.time);
            count.last = std::max(count.last.value_or(crossing.time), crossing.time);
        }
    }
    return counts;
}

}  // namespace scenario::crowd
