#pragma once

#include <scenario/town/legacy_map.hpp>
#include <scenario/town/places.hpp>

#include <cstdint>

namespace scenario {

/// Uses for the buildings of a town from generate_town(). All of its roads are on the ground and open to walkers.
[[nodiscard]] PlaceDetails generate_details(const LegacyMap& map, std::uint64_t seed);

}  // namespace scenario
