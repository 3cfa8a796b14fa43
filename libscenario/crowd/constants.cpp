#include "libscenario/crowd/constants.hpp"

#include <fmt/format.h>
#include <boost/random/normal_distribution.hpp>

#include <algorithm>
#include <array>

namespace scenario {

std::span<const ForceConstant> force_constants() {
    static constexpr auto constants = std::to_array<ForceConstant>({
        {"time-step", &Forces::time_step, 0.001, 0.125, "S", "the length of a step"},
        {"range", &Forces::range, 1, 10, "M", "the distance beyond which nobody is felt"},
        {"speed-cap", &Forces::speed_cap, 1, 3, "X", "the top speed, as a multiple of the free speed"},
        {"tau", &Forces::relaxation_time, 0.01, 10, "S", "the time taken to reach the wanted velocity"},
        {"alpha", &Forces::repulsion, 0, 1000, "A", "the repulsion between bodies that touch"},
        {"beta", &Forces::repulsion_range, 0.01, 5, "M", "the distance over which repulsion falls by e"},
        {"gamma", &Forces::wall_push, 0, 1000, "A", "the push of a wall that a body touches"},
        {"time-gap", &Forces::time_gap, 0, 10, "S", "the time kept to the person ahead; 0 keeps none"},
        {"headway-width", &Forces::headway_width, 0, 1, "M", "how far aside someone still counts as ahead"},
        {"oncoming-width", &Forces::oncoming_width, 0, 1, "M", "the same for oncoming and standing people"},
        {"oncoming-slack", &Forces::oncoming_slack, 0, 2, "M", "added to the gap to oncoming and standing people"},
        {"creep-speed", &Forces::creep_speed, 0, 1, "V", "the least speed that the time gap asks for"},
        {"anisotropy", &Forces::anisotropy, 0, 0.5, "X", "0 feels all sides alike, 0.5 nobody behind"},
        {"caution", &Forces::caution, 0, 2, "X", "the share of backward repulsion that is felt"},
        {"footing", &Forces::footing, 0, 100, "A", "the push that people stand before they step back"},
        {"stiffness", &Forces::stiffness, 0, 10000, "K", "the push for each metre of overlap"},
        {"sidestep", &Forces::sidestep, 0, 100, "A", "the push aside from oncoming and standing people"},
        {"keep-right", &Forces::keep_right, -1, 1, "M", "step right unless the other is this far to the right"},
        {"overtaking", &Forces::overtaking, 0, 100, "A", "the push round a slower person"},
        {"detour", &Forces::detour, 0, 100, "A", "the push round a queue, to the side with fewer people"},
        {"giving-way", &Forces::giving_way, 0, 100, "A", "the push of a standing person out of a walker's path"},
        {"wall-repulsion", &Forces::wall_repulsion, 0, 1000, "A", "the repulsion of a wall that a body touches"},
        {"wall-range", &Forces::wall_range, 0.01, 1, "M", "the distance over which that falls by e"},
        {"spreading", &Forces::spreading, 0, 1, "X", "how fully people use the width of a passage"},
        {"noise", &Forces::noise, 0, 10, "A", "the largest random push along each axis"},
        {"patience", &Forces::patience, 0, 120, "S", "the standstill after which people squeeze past; 0 is never"},
    });
    return constants;
}

void check_forces(const Forces& forces) {
    for (const ForceConstant& constant : force_constants()) {
        const double value = forces.*constant.member;
        if (!(value >= constant.min && value <= constant.max)) {
            throw Error{
                fmt::format("{} {} is not between {} and {}", constant.name, value, constant.min, constant.max)};
        }
    }
    if (forces.relaxation_time < forces.time_step) {
        throw Error{
            fmt::format("tau {} is shorter than the time step of {} s", forces.relaxation_time, forces.time_step),
            "velocities would overshoot; use a shorter time step"};
    }
}

void check_walker(const Walker& walker, const Location& where) {
    if (!(walker.speed >= Walker::min_speed && walker.speed <= Walker::max_speed)) {
        throw Error{
            where, fmt::format("speed {} is not between {} and {}", walker.speed, Walker::min_speed, Walker::max_speed),
            "speeds are in metres a second; an adult walks at about 1.34"};
    }
    if (!(walker.radius >= Walker::min_radius && walker.radius <= Walker::max_radius)) {
        throw Error{
            where,
            fmt::format("radius {} is not between {} and {}", walker.radius, Walker::min_radius, Walker::max_radius),
            "radii are in metres; an adult's is about 0.2"};
    }
}

Forces preset_forces(Preset preset) {
    Forces forces;
    if (preset == Preset::brisk) {
        forces.repulsion = 2.5;
        forces.time_gap = 0.88;
        forces.headway_width = 0.21;
        forces.creep_speed = 0.1;
        forces.caution = 0;
        forces.sidestep = 2.6;
        forces.overtaking = 3;
        forces.wall_repulsion = 0.3;
    }
    return forces;
}

Forces paper_forces() {
    return {.relaxation_time = 0.5,
            .repulsion = 3,
            .repulsion_range = 0.2,
            .wall_push = 3,
            .time_gap = 0,
            .anisotropy = 0,
            .caution = 1,
            .footing = 0,
            .stiffness = 0,
            .sidestep = 0,
            .overtaking = 0,
            .detour = 0,
            .giving_way = 0,
            .wall_repulsion = 0,
            .spreading = 0,
            .noise = 0,
            .patience = 0};
}

double draw_free_speed(Random random) {
    return std::clamp(boost::random::normal_distribution<double>{adult_speed, 0.26}(random), 0.7, 2.0);
}

}  // namespace scenario
