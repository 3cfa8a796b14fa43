#include "libscenario/pedestrian/journey/exit_choice.hpp"

#include <algorithm>
#include <cmath>

namespace scenario::journey {
namespace {

/// Half of the people think again in each round, so that they do not all turn at once. Far from the goals the rounds
/// are longer, because tracing the ways is costly.
constexpr Seconds least_round_seconds = 2;
constexpr double round_seconds_per_metre = 0.05;
/// The flow at a goal is the mean over about this long.
constexpr Seconds flow_memory_seconds = 20;
/// In persons a second: what people expect of a goal until a queue shows them better.
constexpr double usual_flow = 1.2;
constexpr double least_flow = 0.1;
/// A goal has a queue if this many of its walkers are this slow.
constexpr std::size_t least_queue = 10;
constexpr double queueing_share_of_speed = 0.3;
/// People change only if they gain this share of their time, and these seconds more.
constexpr double least_gain_share = 0.1;
constexpr Seconds least_gain_seconds = 3;

}  // namespace

ExitChoice::ExitChoice(const Field& field, std::span<const Trip> trips, std::span<const std::vector<GoalIndex>> choices)
    : m_field{field}, m_trips{trips}, m_choices{choices}, m_exits(field.goals().size()) {
    for (const auto& choice : choices) {
        for (const GoalIndex goal : choice) {
            if (goal >= m_exits.size()) {
                throw Error{"a choice has a goal that the field lacks"};
            }
            m_exits[goal].is_choice = true;
        }
    }
}

double ExitChoice::expected_seconds(GoalIndex goal, double metres, double speed) const {
    const Exit& exit = m_exits[goal];
    // The first seconds count as usual ones.
    constexpr Seconds assumed_seconds = 3;
    const double seen = (exit.passed + usual_flow * assumed_seconds) / (exit.seconds + assumed_seconds);
    const auto ahead = static_cast<double>(std::ranges::lower_bound(exit.queue, metres) - exit.queue.begin());
    return std::max(metres / speed, ahead / std::max(seen, least_flow));
}

void ExitChoice::reconsider(CrowdMover& mover) {
    const Seconds now = mover.crowd().time();
    if (m_choices.empty() || now < m_next_round) {
        return;
    }
    std::vector<AgentState> agents = mover.crowd().agents();
    std::erase_if(agents, [&](const AgentState& agent) { return !m_exits[mover.goal(agent.id)].is_choice; });
    std::vector<double> left;
    std::vector<std::size_t> queueing(m_exits.size());
    std::ranges::for_each(m_exits, [](Exit& exit) { exit.queue.clear(); });
    double all_metres = 0;
    for (const AgentState& agent : agents) {
        const GoalIndex goal = mover.goal(agent.id);
        left.push_back(m_field.distance_from(agent.position, goal).value_or(0));
        m_exits[goal].queue.push_back(left.back());
        all_metres += left.back();
        queueing[goal] +=
            agent.walked > 0 && norm(agent.velocity) < queueing_share_of_speed * m_trips[agent.id].walker.speed ? 1 : 0;
    }
    const Seconds round = now - m_last_round;
    for (GoalIndex goal = 0; goal < m_exits.size(); ++goal) {
        Exit& exit = m_exits[goal];
        std::ranges::sort(exit.queue);
        // A flow tells what a goal can pass only if people queue for it, or if it is more than was expected.
        if (const auto arrivals = static_cast<double>(exit.arrivals);
            (exit.has_queue && exit.passed + arrivals > 0) ||
            arrivals * (exit.seconds + 1) > (exit.passed + usual_flow) * round) {
            const double kept = flow_memory_seconds / (flow_memory_seconds + round);
            exit.passed = exit.passed * kept + arrivals;
            exit.seconds = exit.seconds * kept + round;
        }
        exit.has_queue = queueing[goal] >= least_queue;
        exit.arrivals = 0;
    }

    // Those at the back have most to gain.
    std::vector<std::size_t> choosers;
    for (std::size_t i = 0; i < agents.size(); ++i) {
        if (m_trips[agents[i].id].choice != Trip::no_choice && (agents[i].id + m_rounds) % 2 == 0) {
            choosers.push_back(i);
        }
    }
    std::ranges::stable_sort(choosers, {}, [&](std::size_t i) { return -left[i]; });
    for (const std::size_t i : choosers) {
        const Trip& trip = m_trips[agents[i].id];
        const GoalIndex own = mover.goal(agents[i].id);
        GoalIndex best = own;
        double best_metres = 0;
        Seconds least = expected_seconds(own, left[i], trip.walker.speed) * (1 - least_gain_share) - least_gain_seconds;
        for (const GoalIndex goal : m_choices[trip.choice]) {
            const auto metres = goal == own ? std::nullopt : m_field.distance_from(agents[i].position, goal);
            if (const Seconds seconds = metres ? expected_seconds(goal, *metres, trip.walker.speed) : never;
                seconds < least) {
                best = goal;
                best_metres = *metres;
                least = seconds;
            }
        }
        if (best != own) {
            mover.redirect(agents[i].id, best);
            m_exits[own].queue.erase(std::ranges::lower_bound(m_exits[own].queue, left[i]));
            m_exits[best].queue.insert(std::ranges::lower_bound(m_exits[best].queue, best_metres), best_metres);
        }
    }
    ++m_rounds;
    m_last_round = now;
    m_next_round = now + std::max(least_round_seconds,
                                  round_seconds_per_metre * all_metres / static_cast<double>(agents.size() + 1));
}

}  // namespace scenario::journey
