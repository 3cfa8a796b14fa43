#pragma once

#include <scenario/crowd.hpp>

#include <cmath>
#include <numbers>

namespace scenario::crowd {

/// Repulsions end after this many of their ranges.
inline constexpr float repulsion_ranges = 6;
inline constexpr float wall_ranges = 5;
/// Slower progress than this is a standstill.
inline constexpr float stall_speed = 0.03F;
/// Someone who begins to squeeze gains this much stall at once, so that the squeeze outlasts their first progress.
inline constexpr float squeeze_bonus_seconds = 15;
/// A squeezing body is this share of its size at first, and shrinks to the last share while the standstill lasts.
inline constexpr float first_squeeze = 0.75F;
inline constexpr float last_squeeze = 0.2F;
inline constexpr float squeeze_per_second = 0.04F;
/// The least gap that a squeezing person sees to an oncoming one, and the gap within which one is in the way.
inline constexpr float squeeze_gap = 0.4F;
/// People take detours this far or more from a wall, and look for the emptier side once in so many steps.
inline constexpr unsigned detour_look_steps = 4;
inline constexpr float detour_clearance = 0.8F;
/// With less of a gap than this, there is less room to move aside too.
inline constexpr float detour_gap = 0.25F;
/// People step aside from the oncoming within this many metres to either side of their path. For each m/s that the
/// other is faster they do so this share more, up to the most. A queue then leaves room for those who come out.
inline constexpr float sidestep_width = 0.6F;
inline constexpr float courtesy = 3;
inline constexpr float most_courtesy = 3;
/// Urgency builds up from this distance from the walls on, in these seconds, and fades over these metres walked.
inline constexpr float urgency_clearance = 1.8F;
inline constexpr float urgency_seconds = 1;
inline constexpr float urgency_metres = 12;
/// Slower walkers than this waver less.
inline constexpr float usual_speed = adult_speed;
/// The radius that the headway widths are given for, and that a broad body squeezes down to between walls.
inline constexpr float usual_radius = 0.2F;

/// The constants, as the lanes use them.
struct LaneConstants {
    explicit LaneConstants(const Forces& forces)
        : step(forces.time_step),
          range(forces.range),
          range_square(forces.range * forces.range),
          inverse_range(1 / forces.range),
          speed_cap(forces.speed_cap),
          inverse_relaxation(1 / forces.relaxation_time),
          repulsion(forces.repulsion),
          repulsion_doublings(std::numbers::log2e / forces.repulsion_range),
          repulsion_reach(repulsion_ranges * forces.repulsion_range),
          wall_push(forces.wall_push),
          time_gap(forces.time_gap),
          inverse_time_gap(forces.time_gap > 0 ? 1 / forces.time_gap : 0),
          headway_width(forces.time_gap > 0 ? forces.headway_width / usual_radius : 0),
          oncoming_width(forces.time_gap > 0 ? forces.oncoming_width / usual_radius : 0),
          oncoming_slack(forces.oncoming_slack),
          creep_speed(forces.creep_speed),
          isotropy(1 - forces.anisotropy),
          anisotropy(forces.anisotropy),
          caution(forces.caution),
          footing(forces.footing),
          stiffness(forces.stiffness),
          sidestep(forces.sidestep),
          keep_right(forces.keep_right),
          overtaking(forces.overtaking),
          detour(forces.detour),
          giving_way(forces.giving_way),
          wall_repulsion(forces.wall_repulsion),
          wall_doublings(std::numbers::log2e / forces.wall_range),
          headway_spread(forces.time_gap > 0 ? forces.headway_spread : 0),
          pressing(forces.pressing),
          detour_speed(forces.detour_speed),
          noise(forces.noise * std::sqrt(0.1 / forces.time_step)),
          patience(forces.patience > 0 ? forces.patience : 1e20) {}

    float step, range, range_square, inverse_range, speed_cap, inverse_relaxation;
    float repulsion, repulsion_doublings, repulsion_reach, wall_push;
    float time_gap, inverse_time_gap, headway_width, oncoming_width, oncoming_slack, creep_speed;
    float isotropy, anisotropy, caution, footing, stiffness, sidestep, keep_right, overtaking, detour, giving_way;
    float wall_repulsion, wall_doublings, headway_spread, pressing, detour_speed, noise, patience;
};

}  // namespace scenario::crowd
