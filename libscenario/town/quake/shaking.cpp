#include "libscenario/town/quake/shaking.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace scenario::quake {
namespace {

constexpr double gals_per_g = 980.665;

}  // namespace

double acceleration_of(int level) {
    return (100.0 * level + 150) / gals_per_g;
}

int level_of(double acceleration) {
    return std::max(-1, static_cast<int>(std::lround((acceleration * gals_per_g - 150) / 100)));
}

std::vector<std::optional<int>> levels_at(const std::vector<ShakingZone>& zones, const std::vector<Point>& sites) {
    std::vector<std::size_t> from_west(sites.size());
    std::iota(from_west.begin(), from_west.end(), 0);
    const auto east_of = [&](std::size_t site) { return sites[site].x; };
    std::ranges::sort(from_west, {}, east_of);
    std::vector<std::optional<int>> levels(sites.size());
    for (auto zone = zones.rbegin(); zone != zones.rend(); ++zone) {
        const Box box = bounding_box(zone->outline);
        for (auto site = std::ranges::lower_bound(from_west, box.min.x, {}, east_of);
             site != from_west.end() && east_of(*site) <= box.max.x; ++site) {
            const Point at = sites[*site];
            if (!levels[*site] && at.y >= box.min.y && at.y <= box.max.y && contains(zone->outline, at)) {
                levels[*site] = zone->level;
            }
        }
    }
    return levels;
}

std::vector<ShakingZone> zones_for(const std::vector<double>& accelerations, const std::vector<Point>& sites,
                                   Box extent) {
    std::map<int, std::size_t> counts{{0, 0}};
    for (std::size_t i = 0; i < sites.size(); ++i) {
        ++counts[level_of(accelerations[i])];
        extent.include(sites[i]);
    }
    const int usual = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
    const Point margin{0.1, 0.1};
    std::vector<ShakingZone> zones{{usual, rectangle(extent.min - margin, extent.max + margin)}};
    for (std::size_t i = 0; i < sites.size(); ++i) {
        if (const int level = level_of(accelerations[i]); level != usual) {
            zones.push_back({level, rectangle(sites[i] - margin, sites[i] + margin)});
        }
    }
    return zones;
}

}  // namespace scenario::quake
