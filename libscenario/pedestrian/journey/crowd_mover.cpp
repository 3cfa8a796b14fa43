#include "libscenario/pedestrian/journey/crowd_mover.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace scenario::journey {
namespace {

/// Once nobody has set off or arrived for this long, the mover looks whether anybody still gets further.
constexpr Seconds look_seconds = 60;
constexpr Seconds queue_check_seconds = 0.5;

}  // namespace

GoalIndex CrowdMover::nearest_goal(const Walk& walk) const {
    const auto metres = [&](GoalIndex goal) {
        const auto* point = std::get_if<Point>(&walk.from);
        return (point ? m_field.distance_from(*point, goal) : m_field.distance(std::get<GoalIndex>(walk.from), goal))
            .value_or(never);
    };
    return walk.other_goals.empty()
               ? walk.walker.goal
               : std::ranges::min(walk.walker.goal, std::ranges::min(walk.other_goals, {}, metres), {}, metres);
}

void CrowdMover::set_off(const Call& call, const Walk& walk) {
    skip_to(call.time);
    const Walker walker{nearest_goal(walk), walk.walker.speed, walk.walker.radius};
    if (const auto* point = std::get_if<Point>(&walk.from)) {
        m_crowd.add(call.person, *point, walker);
    } else {
        enter(call.person, std::get<GoalIndex>(walk.from), walker);
    }
    m_legs.resize(std::max<std::size_t>(m_legs.size(), call.person + 1));
    m_legs[call.person].stage = call.stage;
    m_legs[call.person].queue = call.queue;
    if (call.joins) {
        m_joining.emplace(call.person, walker.speed);
    }
    aim(call.person, walker.goal);
    ++m_walking;
    note_progress();
}

void CrowdMover::enter(AgentId person, GoalIndex from, const Walker& walker) {
    if (m_field.goals()[from].areas.size() == 1) {
        m_crowd.add_in_goal(person, from, walker);
        return;
    }
    const auto [known, is_new] = m_nearest_areas.try_emplace({from, walker.goal});
    const std::size_t area = known->second = is_new ? nearest_area(m_field, from, walker.goal) : known->second;
    Random random = m_doors.fork(person);
    for (std::size_t tries = 4 * m_field.goals()[from].areas.size(); tries > 0; --tries) {
        const Point point = m_field.random_point(from, random, walker.radius);
        if (m_field.reached(from, point) == area && m_field.reachable(walker.goal, point)) {
            m_crowd.add(person, point, walker);
            return;
        }
    }
    m_crowd.add(person, start_towards(m_field, from, walker.goal), walker);
}

void CrowdMover::aim(AgentId person, GoalIndex goal) {
    m_legs[person].goal = static_cast<std::uint16_t>(goal);
    m_legs[person].nearest = std::numeric_limits<float>::infinity();
}

void CrowdMover::redirect(AgentId person, GoalIndex goal) {
    m_crowd.redirect(person, goal);
    aim(person, goal);
}

double CrowdMover::stop(AgentId person) {
    const double metres = m_crowd.find(person).value_or(AgentState{}).walked;
    m_crowd.remove(person);
    --m_walking;
    return metres;
}

void CrowdMover::skip_to(Seconds time) {
    if (!moving()) {
        m_crowd.skip_to(time - m_origin);
    }
}

bool CrowdMover::step(Seconds until, std::vector<Progress>& arrivals) {
    if (!moving() || clock() + m_time_step > until + m_rounding) {
        return false;
    }
    if (m_crowd.time() >= m_next_look) {
        m_next_look = m_crowd.time() + look_seconds;
        m_idle_looks = someone_is_nearer() ? 0 : m_idle_looks + 1;
        if (stuck()) {
            return false;
        }
    }
    for (const AgentState& agent : m_crowd.step()) {
        arrivals.push_back(arrival(agent));
    }
    if (m_crowd.time() >= m_next_queue_check) {
        m_next_queue_check = m_crowd.time() + queue_check_seconds;
        m_queues.update(m_crowd, clock());
        meet_tails(arrivals);
    }
    return true;
}

Progress CrowdMover::arrival(const AgentState& agent) {
    const Leg& leg = m_legs[agent.id];
    m_joining.erase(agent.id);
    --m_walking;
    note_progress();
    return {
        {clock(), agent.id, leg.stage + 1, leg.queue, leg.queue != no_queue}, leg.goal, agent.position, agent.walked};
}

/// The queue stands between a person and its goal, so they leave the crowd when they come up to it.
void CrowdMover::meet_tails(std::vector<Progress>& arrivals) {
    for (auto next = m_joining.begin(); next != m_joining.end();) {
        const auto [person, speed] = *next++;
        const auto agent = m_crowd.find(person);
        if (const auto left =
                agent ? m_queues.metres_left(m_field, m_legs[person].queue, agent->position) : std::nullopt) {
            m_crowd.remove(person);
            Progress& progress = arrivals.emplace_back(arrival(*agent));
            progress.time += *left / speed;
            progress.metres += *left;
            progress.at_tail = true;
        }
    }
}

void CrowdMover::note_progress() {
    m_next_look = m_crowd.time() + look_seconds;
    m_idle_looks = 0;
}

bool CrowdMover::someone_is_nearer() {
    // Tracing a path is costly, so the first looks are at a few people only.
    constexpr int brief_looks = 2;
    constexpr std::size_t few = 32;
    constexpr float progress_metres = 0.5F;
    std::vector<AgentState> agents = m_crowd.agents();
    std::erase_if(agents, [&](const AgentState& agent) { return m_queues.holds(agent.id); });
    if (m_idle_looks < brief_looks) {
        agents.resize(std::min(agents.size(), few));
    }
    return std::ranges::any_of(agents, [&](const AgentState& agent) {
        Leg& leg = m_legs[agent.id];
        const auto left = m_field.distance_from(agent.position, leg.goal);
        return left && *left < leg.nearest - progress_metres &&
               std::isfinite(std::exchange(leg.nearest, static_cast<float>(*left)));
    });
}

}  // namespace scenario::journey
