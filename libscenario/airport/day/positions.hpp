#pragma once

#include <cstdint>
#include <vector>

#include "libscenario/airport/day/day_state.hpp"
#include "libscenario/airport/day/movement.hpp"

namespace scenario::airport {

/// Everybody of these stays who is on the floor now.
[[nodiscard]] std::vector<PassengerPosition> positions_of(const std::vector<std::uint32_t>& stays, const DayState& day,
                                                          PassengerMovement& movement);

}  // namespace scenario::airport
