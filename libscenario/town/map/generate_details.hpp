#pragma once

#include <scenario/town/legacy_map.hpp>

#include <cstdint>

#include "libscenario/town/map/place_details.hpp"

namespace scenario {

/// Uses for the buildings of a town from generate_town(). All of its roads are on the ground and open to walkers.
[[nodiscard]] PlaceDetails generate_details(const LegacyMap& map, std::uint64_t seed);

}  // namespace scenario
