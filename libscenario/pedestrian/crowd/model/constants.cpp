#include "libscenario/pedestrian/crowd/model/constants.hpp"

#include <fmt/format.h>
#include <boost/random/normal_distribution.hpp>

#include <algorithm>
#include <array>

namespace scenario {
namespace crowd {

std::span<const ForceConstant> force_constants() {
    static constexpr auto constants = std::to_array<ForceConstant>({
        {"time-step", &Forces::time_step, 0.001, 0.125},
        {"range", &Forces::range, 1, 10},
        {"speed-cap", &Forces::speed_cap, 1, 3},
        {"tau", &Forces::relaxation_time, 0.01, 10},
        {"alpha", &Forces::repulsion, 0, 1000},
        {"beta", &Forces::repulsion_range, 0.01, 5},
        {"gamma", &Forces::wall_push, 0, 1000},
        {"time-gap", &Forces::time_gap, 0, 10},
        {"headway-width", &Forces::headway_width, 0, 1},
        {"oncoming-width", &Forces::oncoming_width, 0, 1},
        {"oncoming-slack", &Forces::oncoming_slack, 0, 2},
        {"creep-speed", &Forces::creep_speed, 0, 1},
        {"anisotropy", &Forces::anisotropy, 0, 0.5},
        {"caution", &Forces::caution, 0, 2},
        {"footing", &Forces::footing, 0, 100},
        {"stiffness", &Forces::stiffness, 0, 10000},
        {"sidestep", &Forces::sidestep, 0, 100},
        {"keep-right", &Forces::keep_right, -1, 1},
        {"overtaking", &Forces::overtaking, 0, 100},
        {"detour", &Forces::detour, 0, 100},
        {"giving-way", &Forces::giving_way, 0, 100},
        {"wall-repulsion", &Forces::wall_repulsion, 0, 1000},
        {"wall-range", &Forces::wall_range, 0.01, 1},
        {"spreading", &Forces::spreading, 0, 1},
        {"noise", &Forces::noise, 0, 10},
        {"patience", &Forces::patience, 0, 120},
        {"headway-spread", &Forces::headway_spread, 0, 0.5},
        {"pressing", &Forces::pressing, 0, 0.9},
        {"detour-speed", &Forces::detour_speed, 0.01, 10},
        {"stride", &Forces::stride, 0, 3},
        {"door-flow", &Forces::door_flow, 0.1, 1000},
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

}  // namespace crowd

Forces preset_forces(Preset preset) {
    Forces forces;
    if (preset == Preset::brisk) {
        // Fitted to laboratory runs by tests/verification/fit.py.
        forces.relaxation_time = 0.39;
        forces.repulsion = 6.2;
        forces.repulsion_range = 0.106;
        forces.time_gap = 0.74;
        forces.headway_width = 0.227;
        forces.headway_spread = 0.084;
        forces.oncoming_slack = 0.19;
        forces.creep_speed = 0.08;
        forces.caution = 0.07;
        forces.sidestep = 7.1;
        forces.keep_right = 0.12;
        forces.overtaking = 2.5;
        forces.detour = 12.8;
        forces.detour_speed = 1.2;
        forces.wall_repulsion = 2.3;
        forces.pressing = 0.85;
        forces.door_flow = 1.9;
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
            .patience = 0,
            .stride = 0};
}

double draw_free_speed(Random random) {
    return std::clamp(boost::random::normal_distribution<double>{adult_speed, 0.26}(random), 0.7, 2.0);
}

}  // namespace scenario
