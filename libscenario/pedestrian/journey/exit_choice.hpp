#pragma once

#include <scenario/crowd.hpp>
#include <scenario/field.hpp>

#include <cstddef>
#include <span>
#include <vector>

#include "libscenario/pedestrian/journey/crowd_mover.hpp"

namespace scenario::journey {

/// Lets those who have a choice of goals think again every few seconds. They expect a goal to take the longer of the
/// walk there, and the time in which it passes those who are nearer to it.
class ExitChoice {
public:
    /// All three must outlive it.
    ExitChoice(const Field& field, std::span<const Trip> trips, std::span<const std::vector<GoalIndex>> choices);

    void note_arrival(GoalIndex goal) { ++m_exits[goal].arrivals; }
    /// Call it between steps. It acts only when a round is due.
    void reconsider(CrowdMover& mover);

private:
    struct Exit {
        bool is_choice{};
        std::size_t arrivals{};  ///< Since the last round.
        double passed{};         ///< The people who arrived lately, and the seconds in which they did.
        double seconds{};
        bool has_queue{};
        std::vector<double> queue;  ///< The metres that each of its walkers has left, in order.
    };

    [[nodiscard]] double expected_seconds(GoalIndex goal, double metres, double speed) const;

    const Field& m_field;
    std::span<const Trip> m_trips;
    std::span<const std::vector<GoalIndex>> m_choices;
    std::vector<Exit> m_exits;
    Seconds m_last_round{};
    Seconds m_next_round{};
    std::size_t m_rounds{};
};

}  // namespace scenario::journey
