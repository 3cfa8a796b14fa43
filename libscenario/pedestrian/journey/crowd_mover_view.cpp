// What a CrowdMover tells of its people.

#include <algorithm>

#include "libscenario/pedestrian/journey/crowd_mover.hpp"

namespace scenario::journey {

double CrowdMover::walked_before(AgentId person) const {
    const auto ridden = m_ridden.find(person);
    return ridden != m_ridden.end() ? ridden->second.walked : 0;
}

AgentState CrowdMover::placed(AgentState agent, LevelIndex level) const {
    if (!agent.on_link) {
        agent.level = level;
        agent.height = levels_of(m_field.layout())[level].elevation;
    }
    agent.walked += walked_before(agent.id);
    return agent;
}

std::size_t CrowdMover::size() const {
    std::size_t count = m_links.riders();
    for (const Crowd& crowd : m_crowds) {
        count += crowd.size();
    }
    return count;
}

std::vector<AgentState> CrowdMover::agents() const {
    std::vector<AgentState> all;
    all.reserve(size());
    m_links.add_riders(time(), all);
    std::ranges::transform(all, all.begin(), [&](const AgentState& agent) { return placed(agent, agent.level); });
    for (LevelIndex level = 0; level < m_crowds.size(); ++level) {
        m_crowds[level].each_agent([&](const AgentState& agent) { all.push_back(placed(agent, level)); });
    }
    std::ranges::sort(all, {}, &AgentState::id);
    return all;
}

std::optional<AgentState> CrowdMover::find(AgentId person) const {
    if (person >= m_legs.size() || m_legs[person].state == State::away) {
        return std::nullopt;
    }
    const Leg& leg = m_legs[person];
    const auto agent = leg.state == State::riding ? m_links.find(time(), person, m_field.link_end(leg.aim).value())
                                                  : m_crowds[leg.level].find(person);
    return agent ? std::optional{placed(*agent, leg.level)} : std::nullopt;
}

std::uint64_t CrowdMover::agent_steps() const {
    std::uint64_t steps = 0;
    for (const Crowd& crowd : m_crowds) {
        steps += crowd.agent_steps();
    }
    return steps;
}

void CrowdMover::count_queues() {
    const std::size_t first_link = m_field.exits().size();
    const GoalIndex first_end = m_field.goal_of(0);
    std::vector<std::size_t> lengths(m_longest_queues.size());
    for (const Crowd& crowd : m_crowds) {
        crowd.each_agent([&](const AgentState& agent) {
            if (m_queues.holds(agent.id)) {
                return;
            }
            const Leg& leg = m_legs[agent.id];
            // Someone who has only just appeared is slow too.
            constexpr double first_step_metres = 0.1;
            if (leg.state != State::waiting && !(agent.walked > first_step_metres && is_held_up(agent))) {
                return;
            }
            if (leg.aim >= first_end) {
                ++lengths[first_link + (leg.aim - first_end) / 2];
            } else if (const auto exit = m_exits.exit_of(leg.aim, agent.position)) {
                ++lengths[*exit];
            }
        });
    }
    for (LinkEnd end = 0; end < m_ways.graph().end_count(); ++end) {
        lengths[first_link + end / 2] += m_links.on_landing(end);
    }
    std::ranges::transform(lengths, m_longest_queues, m_longest_queues.begin(),
                           [](std::size_t a, std::size_t b) { return std::max(a, b); });
}

std::vector<Throughput> CrowdMover::exit_throughput() const {
    std::vector<Throughput> exits = m_exits.throughput();
    for (std::size_t exit = 0; exit < exits.size(); ++exit) {
        exits[exit].max_queue = m_longest_queues[exit];
    }
    return exits;
}

std::vector<Throughput> CrowdMover::link_throughput() const {
    std::vector<Throughput> links = m_links.throughput();
    for (std::size_t link = 0; link < links.size(); ++link) {
        links[link].max_queue = m_longest_queues[m_field.exits().size() + link];
    }
    return links;
}

}  // namespace scenario::journey
