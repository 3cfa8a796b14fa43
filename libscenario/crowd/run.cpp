#include <scenario/crowd.hpp>
#include <scenario/field.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace scenario {
namespace {

/// Tells when a run has stopped getting anywhere. It looks closer only once nobody has arrived for a while, and then
/// asks whether anybody has come nearer to their goal than they were at any earlier look.
class Watchdog {
public:
    Watchdog(const Field& field, std::span<const Trip> trips) : m_field{field}, m_trips{trips} {}

    void reset(double time) {
        m_next_look = time + look_seconds;
        m_idle_looks = 0;
    }

    bool gives_up(const Crowd& crowd) {
        if (crowd.time() < m_next_look) {
            return false;
        }
        m_next_look = crowd.time() + look_seconds;
        m_idle_looks = someone_is_nearer(crowd) ? 0 : m_idle_looks + 1;
        return m_idle_looks >= most_idle_looks;
    }

private:
    static constexpr double look_seconds = 60;
    static constexpr int most_idle_looks = 6;
    /// Tracing a path is costly, so the first looks are at a few people only.
    static constexpr int brief_looks = 2;
    static constexpr std::size_t few = 32;
    static constexpr float progress_metres = 0.5F;

    bool someone_is_nearer(const Crowd& crowd) {
        m_nearest.resize(m_trips.size(), std::numeric_limits<float>::infinity());
        std::vector<AgentState> agents = crowd.agents();
        if (m_idle_looks < brief_looks) {
            agents.resize(std::min(agents.size(), few));
        }
        return std::ranges::any_of(agents, [&](const AgentState& agent) {
            const auto left = m_field.distance_from(agent.position, m_trips[agent.id].walker.goal);
            float& nearest = m_nearest[agent.id];
            return left && *left < nearest - progress_metres &&
                   std::isfinite(std::exchange(nearest, static_cast<float>(*left)));
        });
    }

    const Field& m_field;
    std::span<const Trip> m_trips;
    std::vector<float> m_nearest;
    double m_next_look{};
    int m_idle_looks{};
};

class CrowdRun {
public:
    CrowdRun(const Field& field, std::span<const Trip> trips, const RunOptions& options)
        : m_trips{trips}, m_options{options}, m_crowd{field, options.forces, options.seed}, m_watchdog{field, trips} {
        m_result.outcomes.reserve(trips.size());
        for (const Trip& trip : trips) {
            if (trip.at_goal_already) {
                m_result.outcomes.push_back({Fate::arrived, trip.start, trip.position});
                continue;
            }
            const bool reachable = trip.walker.goal >= field.goals().size() ||  // Crowd::add() refuses it.
                                   field.reachable(trip.walker.goal, trip.position);
            if (reachable) {
                m_by_start.push_back(static_cast<AgentId>(m_result.outcomes.size()));
            }
            m_result.outcomes.push_back({reachable ? Fate::unfinished : Fate::unreachable, 0, trip.position});
        }
        std::ranges::stable_sort(m_by_start, {}, [&](AgentId id) { return trips[id].start; });
    }

    RunResult run(Reporter& reporter) {
        start_those_due();
        observe();
        while (m_arrived < m_by_start.size() && !out_of_time()) {
            if (m_crowd.size() + m_crowd.queued() == 0) {
                m_crowd.skip_to(std::min(next_start(), last_step_time()));
            } else if (m_watchdog.gives_up(m_crowd)) {
                if (m_started == m_by_start.size()) {
                    return finish(Fate::stuck);
                }
                m_crowd.skip_to(std::min(next_start(), last_step_time()));
            } else {
                step();
            }
            start_those_due();
            observe();
            reporter.progress("walking", progress());
        }
        return finish(Fate::unfinished);
    }

private:
    /// Times that differ by less than this share of a step are the same.
    static constexpr double rounding = 1e-6;

    [[nodiscard]] double time_step() const { return m_options.forces.time_step; }
    [[nodiscard]] double next_start() const { return m_trips[m_by_start[m_started]].start; }

    [[nodiscard]] double last_step_time() const {
        return m_options.max_time ? std::floor(*m_options.max_time / time_step() + rounding) * time_step()
                                  : std::numeric_limits<double>::infinity();
    }

    [[nodiscard]] bool out_of_time() const { return m_crowd.time() > last_step_time() - time_step() / 2; }

    [[nodiscard]] double progress() const {
        return std::max(static_cast<double>(m_arrived) / static_cast<double>(m_by_start.size()),
                        m_crowd.time() / last_step_time());
    }

    void observe() const {
        if (m_options.observe) {
            m_options.observe(m_crowd);
        }
    }

    void start_those_due() {
        // Twice the rounding of skip_to(), so that whoever it skipped to is due.
        for (; m_started < m_by_start.size() && next_start() <= m_crowd.time() + 2 * rounding * time_step();
             ++m_started) {
            const AgentId id = m_by_start[m_started];
            Walker walker = m_trips[id].walker;
            walker.at_goal = AtGoal::leave;
            m_crowd.add(id, m_trips[id].position, walker);
            m_watchdog.reset(m_crowd.time());
        }
    }

    void step() {
        for (const AgentState& agent : m_crowd.step()) {
            m_result.outcomes[agent.id] = {Fate::arrived, m_crowd.time(), agent.position};
            ++m_arrived;
            m_watchdog.reset(m_crowd.time());
        }
    }

    RunResult finish(Fate fate_of_the_rest) {
        for (const AgentId id : m_by_start) {
            Outcome& outcome = m_result.outcomes[id];
            if (outcome.fate != Fate::arrived) {
                outcome.fate = fate_of_the_rest;
                if (const auto agent = m_crowd.find(id)) {
                    outcome.position = agent->position;
                }
            }
        }
        m_result.end_time = m_crowd.time();
        m_result.agent_steps = m_crowd.agent_steps();
        return std::move(m_result);
    }

    std::span<const Trip> m_trips;
    const RunOptions& m_options;
    Crowd m_crowd;
    Watchdog m_watchdog;
    std::vector<AgentId> m_by_start;
    std::size_t m_started{};
    std::size_t m_arrived{};
    RunResult m_result;
};

}  // namespace

std::size_t RunResult::count(Fate fate) const {
    return std::ranges::count(outcomes, fate, &Outcome::fate);
}

RunResult run_crowd(const Field& field, std::span<const Trip> trips, const RunOptions& options, Reporter& reporter) {
    if (!std::ranges::all_of(trips,
                             [](const Trip& trip) { return trip.start >= 0 && trip.start <= Trip::max_start; })) {
        throw Error{"a trip starts before time 0, or after Trip::max_start"};
    }
    return CrowdRun{field, trips, options}.run(reporter);
}

}  // namespace scenario
