#pragma once

#include <scenario/town/legacy_map.hpp>

#include <cstdint>
#include <vector>

namespace scenario {

struct TownPlan {
    static constexpr int most_buildings = 1'000'000;

    int buildings{400};
    std::uint64_t seed{1};
    std::vector<PlaceId> building_ids;  ///< For the buildings with the most floor space.
    std::vector<PlaceId> road_ids;      ///< For the roads with the most surface.
};

/// A plausible town that the Java kernel accepts. Throws Error if the plan has repeated IDs, or too many.
[[nodiscard]] LegacyMap generate_town(const TownPlan& plan);

}  // namespace scenario
