// What the buildings of a made-up town are for, judged by their sizes.

#include <scenario/random.hpp>

#include <algorithm>
#include <array>
#include <utility>

#include "libscenario/town/map/generate_details.hpp"

namespace scenario {

PlaceDetails generate_details(const LegacyMap& map, std::uint64_t seed) {
    // Ground areas are in hundredths of a square metre.
    constexpr std::int32_t largest_house = 20'000;
    constexpr std::int32_t largest_shop = 50'000;
    constexpr std::array<std::pair<BuildingUse, std::size_t>, 3> buildings_for_each{
        {{BuildingUse::school, 150}, {BuildingUse::hospital, 400}, {BuildingUse::hotel, 300}}};

    Random random{seed, "uses"};
    PlaceDetails details{.has_uses = true};
    std::vector<std::pair<double, std::size_t>> large;
    for (const auto& building : map.buildings) {
        const double draw = random.uniform();
        BuildingUse use = BuildingUse::home;
        if (building.ground_area > largest_shop) {
            use = draw < 0.7 ? BuildingUse::work : BuildingUse::home;
        } else if (building.ground_area > largest_house || building.floors > 2) {
            use = draw < 0.45 ? BuildingUse::shop : (draw < 0.6 ? BuildingUse::work : BuildingUse::home);
        }
        if (use != BuildingUse::home) {
            large.emplace_back(random.uniform() + (building.ground_area > largest_shop ? 0 : 1),
                               details.buildings.size());
        }
        details.buildings.push_back({.id = building.id, .use = use});
    }
    // Schools, hospitals and hotels take large buildings that are not homes, and at most half of them.
    std::ranges::sort(large);
    std::size_t taken = 0;
    for (const auto& [use, each] : buildings_for_each) {
        for (std::size_t n = (map.buildings.size() + 3 * each / 4) / each; n > 0 && taken < large.size() / 2; --n) {
            details.buildings[large[taken++].second].use = use;
        }
    }
    if (std::ranges::count(details.buildings, BuildingUse::home, &BuildingDetails::use) == 0 &&
        !map.buildings.empty()) {
        details.buildings.front().use = BuildingUse::home;
    }
    for (const auto& road : map.roads) {
        details.roads.push_back({road.id});
    }
    return details;
}

}  // namespace scenario
