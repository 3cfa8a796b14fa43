#pragma once

#include <scenario/crowd.hpp>
#include <scenario/field.hpp>

#include <cstdint>
#include <vector>

#include "libscenario/journey/journeys.hpp"

namespace scenario::journey {

/// Moves people by forces. It skips the time in which nobody walks, or nobody gets any further.
class CrowdMover : public Mover {
public:
    /// A call that is at most `rounding` ahead of the clock is due.
    CrowdMover(const Field& field, const Forces& forces, std::uint64_t seed, Seconds rounding)
        : m_field{field}, m_crowd{field, forces, seed}, m_time_step{forces.time_step}, m_rounding{rounding} {}

    void set_off(const Call& call, const Walk& walk) override;
    [[nodiscard]] Seconds horizon(Seconds until) const override { return moving() ? now() : until; }
    bool step(Seconds until, std::vector<Progress>& arrivals) override;

    /// These two are for someone who is walking. One who is stopped waits, and it gives the metres that they walked.
    void redirect(AgentId person, GoalIndex goal);
    double stop(AgentId person);

    [[nodiscard]] GoalIndex goal(AgentId person) const { return m_legs[person].goal; }

    /// Moves the clock on, unless people are moving.
    void skip_to(Seconds time);
    /// The latest time that is due.
    [[nodiscard]] Seconds now() const { return m_crowd.time() + m_rounding; }
    /// For minutes, nobody has set off, arrived or come nearer to their goal.
    [[nodiscard]] bool stuck() const { return m_idle_looks >= most_idle_looks; }
    [[nodiscard]] const Crowd& crowd() const { return m_crowd; }

private:
    static constexpr int most_idle_looks = 6;

    struct Leg {
        std::uint32_t goal{};
        std::uint32_t stage{};
        float nearest{};  ///< The least distance from the goal at any look.
    };

    [[nodiscard]] bool moving() const { return m_walking > 0 && !stuck(); }
    [[nodiscard]] GoalIndex nearest_goal(const Walk& walk) const;
    void aim(AgentId person, GoalIndex goal);
    void note_progress();
    [[nodiscard]] bool someone_is_nearer();

    const Field& m_field;
    Crowd m_crowd;
    Seconds m_time_step;
    Seconds m_rounding;
    std::vector<Leg> m_legs;  ///< By person.
    std::size_t m_walking{};
    Seconds m_next_look{};
    int m_idle_looks{};
};

}  // namespace scenario::journey
