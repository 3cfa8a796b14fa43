#include "libscenario/pedestrian/journey/exit_traffic.hpp"

#include <algorithm>

namespace scenario::journey {

ExitTraffic::ExitTraffic(const FieldSummary& field, const Forces& forces)
    : m_field{field},
      m_door_flow{forces.door_flow},
      m_exits(field.goals().size()),
      m_queues(field.exits().size()),
      m_throughput(field.exits().size()) {
    for (std::size_t exit = 0; exit < field.exits().size(); ++exit) {
        m_exits[field.exits()[exit].goal].push_back(exit);
        m_turnstiles.emplace_back(flow(exit), field.exits()[exit].width, forces.time_step);
    }
}

std::optional<std::size_t> ExitTraffic::exit_of(GoalIndex goal, Point position) const {
    const auto away = [&](std::size_t exit) { return distance(m_field.exits()[exit].middle, position); };
    return m_exits[goal].empty() ? std::nullopt : std::optional{std::ranges::min(m_exits[goal], {}, away)};
}

void ExitTraffic::withdraw(AgentId person) {
    for (std::deque<AgentId>& queue : m_queues) {
        std::erase(queue, person);
    }
}

std::vector<AgentId> ExitTraffic::step(Seconds now) {
    std::vector<AgentId> passed;
    for (std::size_t exit = 0; exit < m_queues.size(); ++exit) {
        for (auto& queue = m_queues[exit]; !queue.empty() && m_turnstiles[exit].is_open(now); queue.pop_front()) {
            m_turnstiles[exit].pass(now);
            passed.push_back(queue.front());
            ++m_throughput[exit].people;
            m_throughput[exit].last = now;
        }
    }
    return passed;
}

}  // namespace scenario::journey
