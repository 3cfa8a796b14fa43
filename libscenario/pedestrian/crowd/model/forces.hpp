#pragma once

#include <scenario/crowd.hpp>

#include <cstddef>
#include <cstdint>

#include "libscenario/pedestrian/crowd/columns.hpp"
#include "libscenario/pedestrian/crowd/model/lane_constants.hpp"
#include "libscenario/pedestrian/crowd/order.hpp"
#include "libscenario/pedestrian/crowd/walls.hpp"

namespace scenario::crowd {

/// Everything that the forces depend on, with the rows in order.
struct Scene {
    const LaneConstants& constants;
    const Motions& motions;
    const Bodies& bodies;
    const Labels& labels;
    const Order& order;
    const WallIndex& walls;
    float largest_radius{};
    std::uint64_t noise_key{};  ///< Differs with every seed and step.
    std::uint64_t step{};
};

/// Moves the rows from `begin`, a multiple of max_lanes, to `end`, as if no wall were solid. They keep their headings
/// and clearances, and have no wall.
/// Each lane of a vector is one agent, who sums their neighbours in row order, with only the operations that IEEE 754
/// rounds exactly. So every instruction set gives the same bits.
void accelerate(const Scene& scene, std::size_t begin, std::size_t end, Motions& next);

}  // namespace scenario::crowd
