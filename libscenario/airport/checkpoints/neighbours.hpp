#pragma once

#include <cstddef>
#include <vector>

#include "libscenario/airport/day/checkpoints.hpp"

namespace scenario::airport {

/// The other checkpoints that some of its passengers may use instead, the nearest first.
[[nodiscard]] std::vector<std::size_t> neighbours_of(const Checkpoints& checkpoints, Checkpoints::Index index);

}  // namespace scenario::airport
