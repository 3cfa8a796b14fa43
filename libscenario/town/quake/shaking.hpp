#pragma once

#include <scenario/geometry.hpp>

#include <optional>
#include <vector>

namespace scenario::quake {

/// In g. The strongest shaking on record is a little over 4 g, so more is taken for another unit.
inline constexpr double most_acceleration = 5;

/// A polygon of galpolydata.dat, in map metres. A later zone wins, and the level outside all is 0.
struct ShakingZone {
    int level{};
    Polygon outline;
};

/// In g. Levels are 100 cm/s² apart, and level 0 is 150 cm/s².
[[nodiscard]] double acceleration_of(int level);
/// The nearest level, from -1.
[[nodiscard]] int level_of(double acceleration);

/// Absent for a site in no zone.
[[nodiscard]] std::vector<std::optional<int>> levels_at(const std::vector<ShakingZone>& zones,
                                                        const std::vector<Point>& sites);

/// Zones that give each site the level nearest to its acceleration: the commonest level over all of `extent`, and a
/// small square round each other site.
[[nodiscard]] std::vector<ShakingZone> zones_for(const std::vector<double>& accelerations,
                                                 const std::vector<Point>& sites, Box extent);

}  // namespace scenario::quake
