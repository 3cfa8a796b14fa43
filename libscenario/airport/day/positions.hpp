#pragma once

#include <cstdint>
#include <vector>

#include "libscenario/airport/day/day_state.hpp"
#include "libscenario/airport/day/movement.hpp"
#include "libscenario/airport/day/tally.hpp"

namespace scenario::airport {

/// Everybody who is on the floor now.
[[nodiscard]] std::vector<PassengerPosition> positions_of(OpenStays& stays, const DayState& day,
                                                          PassengerMovement& movement);

}  // namespace scenario::airport
