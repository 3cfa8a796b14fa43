#pragma once

#include <scenario/town/places.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace scenario {

/// A RoboCupRescue map as node.bin, road.bin and building.bin hold it, field for field.
/// Lengths are millimetres and areas are 0.01 m².
struct LegacyMap {
    struct Position {
        std::int32_t x{};  ///< East.
        std::int32_t y{};  ///< North.

        friend bool operator==(Position, Position) = default;
        [[nodiscard]] Point metres() const { return {x / 1000.0, y / 1000.0}; }
    };

    struct Header {
        std::int32_t zone{};
        std::int32_t offset_north{};
        std::int32_t offset_east{};
    };

    struct Node {
        PlaceId id{};
        Position position;
        std::vector<PlaceId> edges;  ///< The roads and buildings attached.
        std::int32_t signal{};
        std::vector<std::int32_t> traffic;  ///< Shortcuts, pockets and timings: six for each edge, or empty for zeros.
        std::optional<std::int32_t> declared_size;  ///< Only where the file departs from the usual record size.
    };

    struct Road {
        PlaceId id{};
        PlaceId head{};
        PlaceId tail{};
        std::int32_t length{};
        std::int32_t kind{};
        std::int32_t cars_to_head{};
        std::int32_t cars_to_tail{};
        std::int32_t humans_to_head{};
        std::int32_t humans_to_tail{};
        std::int32_t width{};
        std::int32_t block{};
        std::int32_t repair_cost{};
        std::int32_t median_strip{};
        std::int32_t lanes_to_head{1};
        std::int32_t lanes_to_tail{1};
        std::int32_t width_for_walkers{};
        std::optional<std::int32_t> declared_size;
    };

    struct Building {
        PlaceId id{};
        Position position;  ///< A label point, which may lie outside the outline.
        std::int32_t floors{1};
        std::int32_t attributes{};
        std::int32_t ignition{};
        std::int32_t fieryness{};
        std::int32_t brokenness{};
        std::vector<PlaceId> entrances;  ///< Nodes.
        std::int32_t shape_id{};
        std::int32_t ground_area{};
        std::int32_t total_area{};
        Material material{};
        std::vector<Position> outline;  ///< Usually ends with its first point again.
        std::optional<std::int32_t> declared_size;
    };

    Header node_header{5, -152950000, 52050000};
    Header road_header{5, -152950000, 52050000};
    Header building_header;
    std::vector<Node> nodes;
    std::vector<Road> roads;
    std::vector<Building> buildings;
};

/// Lists at each node the roads and buildings that refer to it, in place of what it listed.
void link_nodes(LegacyMap& map);

/// Why the Java kernel would refuse the map, a sentence for each fault.
[[nodiscard]] std::vector<std::string> kernel_problems(const LegacyMap& map);

/// Throws Error if a road or a building refers to a node that the map lacks.
[[nodiscard]] Town make_town(const LegacyMap& map);

}  // namespace scenario
