#pragma once

#include <scenario/crowd.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "libscenario/pedestrian/crowd/floor.hpp"
#include "libscenario/pedestrian/crowd/order.hpp"
#include "libscenario/pedestrian/crowd/people.hpp"

namespace scenario::crowd {

/// Many steps taken as one, in a straight line.
struct Stride {
    static constexpr std::uint32_t no_row = ~0U;

    Entrant who;  ///< Their `spot` is where it begins.
    Vec velocity;
    Vec heading;
    float clearance{};
    float walked{};
    std::uint32_t row{no_row};  ///< While they are among the People.
    bool alone{true};           ///< Nothing is known to be in their way.
    bool ended{};               ///< They have gone back to the People before its end.

    Vec move;
    float doubt{};  ///< How far off the line they may come, if they are stepped instead.
    Key key{};      ///< Of its middle.
    Cell last_cell{};
    Vec last_heading;
    float last_clearance{};
};

/// Most people in a terminal walk at their free speed, and feel neither a wall nor a person. They leave the People, and
/// go on in strides. All strides begin in the same step, and one is taken only if its way looks clear to its end.
class Strides {
public:
    Strides(const Floor& floor, const Forces& forces);

    [[nodiscard]] std::span<const Stride> all() const { return m_strides; }
    [[nodiscard]] AgentState state(const Stride& stride) const;

    /// Call this before each step. It may take rows from the People, and gives those who must go back to them.
    [[nodiscard]] std::span<const Stride> step(People& people, std::uint64_t noise_key);
    /// Ends the strides of those whom somebody at `position` could meet, and gives them.
    [[nodiscard]] std::span<const Stride> end_near(Vec position);

private:
    [[nodiscard]] float share_done() const { return static_cast<float>(m_steps_done) / static_cast<float>(m_steps); }
    [[nodiscard]] bool is_sparse(const Order& order) const;
    void add_rows(People& people);
    void plan(std::uint64_t noise_key);
    void sort();
    [[nodiscard]] bool floor_is_clear(Stride& stride) const;
    [[nodiscard]] bool may_meet(const Stride& a, const Stride& b) const;
    void find_meetings();

    const Floor& m_floor;
    int m_steps;  ///< In a stride.
    int m_steps_done;
    float m_seconds;
    float m_lag_seconds;  ///< What a difference from the free velocity adds to a stride, as it fades.
    float m_noise_metres;
    float m_range;
    float m_time_gap;
    float m_headway_width;
    float m_headway_spread;
    float m_oncoming_width;
    float m_body_gap;  ///< Beyond this gap between two bodies, only someone in the path ahead has any effect.
    float m_wall_gap;

    float m_farthest{};  ///< Nobody is felt from further off.
    float m_reach{};     ///< Strides whose middles are further apart do not meet.
    Strips m_strips;
    std::vector<Stride> m_strides;  ///< By key.
    std::vector<Stride> m_planned;
    std::vector<Ranked> m_ranks;  ///< Of the planned ones.
    std::vector<Stride> m_ended;
};

}  // namespace scenario::crowd
