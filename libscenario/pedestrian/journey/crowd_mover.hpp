#pragma once

#include <scenario/crowd.hpp>
#include <scenario/field.hpp>

#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "libscenario/pedestrian/journey/journeys.hpp"
#include "libscenario/pedestrian/journey/lines.hpp"

namespace scenario::journey {

/// Moves people by forces. It skips the time in which nobody walks, or nobody gets any further.
class CrowdMover : public Mover {
public:
    /// A call that is at most `rounding` ahead of the clock is due. The crowd's time 0 is `origin`.
    CrowdMover(const Field& field, const Forces& forces, std::uint64_t seed, Seconds rounding, Seconds origin = 0)
        : m_field{field},
          m_crowd{field, forces, seed},
          m_doors{seed, "doors"},
          m_time_step{forces.time_step},
          m_rounding{rounding},
          m_origin{origin} {}

    /// Makes each queue take up the floor of its line. The IDs from `people` on must be unused.
    void set_lines(std::span<const Line> lines, AgentId people) { m_queues = {lines, people}; }

    void reserve(std::size_t people) { m_legs.reserve(people); }

    void set_off(const Call& call, const Walk& walk) override;
    [[nodiscard]] Seconds horizon(Seconds until) const override { return moving() ? now() : until; }
    bool step(Seconds until, std::vector<Progress>& arrivals) override;
    void stand(const Call& joins, Seconds start) override { m_queues.add(joins.queue, start); }

    /// These two are for someone who is walking. One who is stopped waits, and it gives the metres that they walked.
    void redirect(AgentId person, GoalIndex goal);
    double stop(AgentId person);

    [[nodiscard]] GoalIndex goal(AgentId person) const { return m_legs[person].goal; }

    /// Moves the clock on, unless people are moving.
    void skip_to(Seconds time);
    /// The latest time that is due.
    [[nodiscard]] Seconds now() const { return clock() + m_rounding; }
    /// For minutes, nobody has set off, arrived or come nearer to their goal.
    [[nodiscard]] bool stuck() const { return m_idle_looks >= most_idle_looks; }
    [[nodiscard]] const Crowd& crowd() const { return m_crowd; }

private:
    static constexpr int most_idle_looks = 6;

    struct Leg {
        std::uint16_t goal{};  ///< A field has far fewer goals than this can count.
        QueueIndex queue{no_queue};
        std::uint32_t stage{};
        float nearest{};  ///< The least distance from the goal at any look.
    };

    [[nodiscard]] Seconds clock() const { return m_origin + m_crowd.time(); }
    [[nodiscard]] bool moving() const { return m_walking > 0 && !stuck(); }
    [[nodiscard]] GoalIndex nearest_goal(const Walk& walk) const;
    void aim(AgentId person, GoalIndex goal);
    void enter(AgentId person, GoalIndex from, const Walker& walker);
    [[nodiscard]] Progress arrival(const AgentState& agent);
    void meet_tails(std::vector<Progress>& arrivals);
    void note_progress();
    [[nodiscard]] bool someone_is_nearer();

    const Field& m_field;
    Crowd m_crowd;
    Random m_doors;
    Seconds m_time_step;
    Seconds m_rounding;
    Seconds m_origin;
    std::map<std::pair<GoalIndex, GoalIndex>, std::size_t> m_nearest_areas;
    StandingQueues m_queues;
    std::map<AgentId, double> m_joining;  ///< The speeds of those who walk to a queue.
    Seconds m_next_queue_check{};
    std::vector<Leg> m_legs;  ///< By person.
    std::size_t m_walking{};
    Seconds m_next_look{};
    int m_idle_looks{};
};

}  // namespace scenario::journey
