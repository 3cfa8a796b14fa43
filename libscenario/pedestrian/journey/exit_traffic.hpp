#pragma once

#include <scenario/crowd.hpp>
#include <scenario/field.hpp>

#include <cstddef>
#include <deque>
#include <optional>
#include <vector>

#include "libscenario/pedestrian/journey/link_rules.hpp"

namespace scenario::journey {

/// Those who have come to an exit pass it in turn, at the flow of a door of its width.
class ExitTraffic {
public:
    /// The field must outlive it.
    ExitTraffic(const FieldSummary& field, const Forces& forces);

    /// The exit that someone at `position` reaches by a goal. Absent if the goal is no exit.
    [[nodiscard]] std::optional<std::size_t> exit_of(GoalIndex goal, Point position) const;
    /// In persons a second.
    [[nodiscard]] double flow(std::size_t exit) const { return m_door_flow * m_field.exits()[exit].width; }

    void line_up(std::size_t exit, AgentId person) { m_queues[exit].push_back(person); }
    void withdraw(AgentId person);
    /// Gives those who pass now.
    [[nodiscard]] std::vector<AgentId> step(Seconds now);

    [[nodiscard]] const std::vector<Throughput>& throughput() const { return m_throughput; }

private:
    const FieldSummary& m_field;
    double m_door_flow;
    std::vector<std::vector<std::size_t>> m_exits;  ///< By goal.
    std::vector<std::deque<AgentId>> m_queues;      ///< By exit, as are the next two.
    std::vector<Turnstile> m_turnstiles;
    std::vector<Throughput> m_throughput;
};

}  // namespace scenario::journey
