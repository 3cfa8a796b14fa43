#pragma once

#include <scenario/town/places.hpp>

#include <optional>
#include <vector>

namespace scenario {

/// A RoboCupRescue map as map.gml holds it: polygons that share passable sides. Lengths are metres, with y north.
struct ModernMap {
    /// From `start` to the start of the next side. Two shapes share a side by having the same two ends.
    struct Side {
        Point start;
        std::optional<PlaceId> neighbour;  ///< Absent for a wall.
    };

    struct Area {
        PlaceId id{};
        std::vector<Side> sides;
        int floors{1};  ///< This and the rest are for buildings only.
        Material material{};
        int importance{1};

        [[nodiscard]] Polygon outline() const;
    };

    std::vector<Area> buildings;
    std::vector<Area> roads;
};

[[nodiscard]] Town make_town(const ModernMap& map);

}  // namespace scenario
