#pragma once

#include <scenario/crowd.hpp>

#include <cstddef>
#include <cstdint>

#include "libscenario/crowd/columns.hpp"
#include "libscenario/crowd/order.hpp"
#include "libscenario/crowd/walls.hpp"

namespace scenario::crowd {

/// Repulsions end after this many of their ranges.
inline constexpr float repulsion_ranges = 6;
inline constexpr float wall_ranges = 5;

/// Everything that the forces depend on, with the rows in order.
struct Scene {
    const Forces& forces;
    const Motions& motions;
    const Bodies& bodies;
    const Labels& labels;
    const Order& order;
    const WallIndex& walls;
    float largest_radius{};
    std::uint64_t noise_key{};  ///< Differs with every seed and step.
    std::uint64_t step{};
};

/// Moves the rows from `begin`, a multiple of max_lanes, to `end`, as if no wall were solid. It leaves their headings,
/// walls and clearances unset.
/// Each lane of a vector is one agent, who sums their neighbours in row order, with only the operations that IEEE 754
/// rounds exactly. So every instruction set gives the same bits.
void accelerate(const Scene& scene, std::size_t begin, std::size_t end, Motions& next);

}  // namespace scenario::crowd
