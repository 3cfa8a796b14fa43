#pragma once

#include <cstddef>
#include <vector>

#include "libscenario/airport/day/day_state.hpp"
#include "libscenario/airport/day/movement.hpp"

namespace scenario::airport {

/// See Simulation::occupancy().
[[nodiscard]] std::vector<Occupancy> tally_occupancy(const DayState& day, const PassengerMovement& movement,
                                                     Period span, std::size_t most);

}  // namespace scenario::airport
