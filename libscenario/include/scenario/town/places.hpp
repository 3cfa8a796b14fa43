#pragma once

#include <scenario/geometry.hpp>
#include <scenario/random.hpp>
#include <scenario/town/details.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace scenario {

/// The ID of a node, road or building. 0 is a real ID, and old maps may number each kind apart.
using PlaceId = std::int32_t;

/// The values are RoboCupRescue's building codes.
enum class Material : std::int32_t { wood, steel, reinforced_concrete };

/// WOOD, STEEL or RC.
[[nodiscard]] std::string_view to_string(Material material);

/// Where a map lies on the earth.
struct Georeference {
    std::string crs;  ///< In any form that GDAL takes. Empty for a local grid.
    Point origin;     ///< Where the map's 0,0 lies in `crs`, as easting and northing in metres.
};

/// The three .bin files, whose roads are strips between nodes, or map.gml, whose roads are polygons.
enum class MapKind { legacy, modern };

/// The places of a legacy or a modern map: where people can be. Lengths are metres, with y north.
struct Town {
    struct Building {
        PlaceId id{};
        Material material{};
        int floors{1};
        double floor_area{};  ///< Of all floors together.
        Point position;       ///< Inside the outline.
        Polygon outline;
        std::vector<Point> entrances;          ///< Where its people step on to the street.
        std::vector<PlaceId> entrance_places;  ///< The node of each entrance, or on a modern map its road.
    };

    struct Road {
        PlaceId id{};
        double surface{};
        Segment axis;           ///< From head to tail. On a modern map both ends are the middle of the shape.
        std::int32_t length{};  ///< Millimetres: the largest offset that a person may have. 0 on a modern map.
        double width{};         ///< 0 on a modern map.
        Polygon outline;
        std::optional<std::array<PlaceId, 2>> ends;         ///< The nodes at its head and tail, on a legacy map.
        std::vector<std::pair<PlaceId, Segment>> openings;  ///< On a modern map, each road beside it and their side.

        /// Whether it is a strip along its axis. Otherwise it is only its outline.
        [[nodiscard]] bool is_strip() const { return ends.has_value(); }
    };

    struct Node {
        PlaceId id{};
        Point position;
    };

    std::vector<Building> buildings;
    std::vector<Road> roads;
    std::vector<Node> nodes;  ///< None on a modern map.
    Box extent;               ///< Of all nodes.
    Georeference georeference;
    MapKind kind{};
    PlaceDetails details;
};

/// The ID by which users know the building at this position of the list.
[[nodiscard]] std::string listed_id(const Town& town, std::size_t building);

/// Around all nodes and outlines.
[[nodiscard]] Box bounding_box(const Town& town);

/// Finds a town's places by ID. Each function gives an index into the matching list.
class TownIndex {
public:
    explicit TownIndex(const Town& town);

    [[nodiscard]] std::optional<std::size_t> building(PlaceId id) const;
    [[nodiscard]] std::optional<std::size_t> road(PlaceId id) const;
    [[nodiscard]] std::optional<std::size_t> node(PlaceId id) const;

    /// "a building", "a road", "a node" or "not in the map".
    [[nodiscard]] std::string_view describe(PlaceId id) const;

private:
    /// A table by ID where the IDs lie close together, as on most maps, and otherwise a sorted list.
    class Entries {
    public:
        template <typename Place>
        explicit Entries(const std::vector<Place>& places);
        [[nodiscard]] std::optional<std::size_t> find(PlaceId id) const;

    private:
        std::int64_t m_first{};
        std::vector<std::uint32_t> m_table;  ///< 1 more than each index, and 0 for no place.
        std::vector<std::pair<PlaceId, std::uint32_t>> m_sorted;
    };

    Entries m_buildings;
    Entries m_roads;
    Entries m_nodes;
};

/// The point `offset` millimetres from a road's head.
[[nodiscard]] Point position_on(const Town::Road& road, std::int32_t offset);

/// Where somebody on a road stands: at `offset` along a strip, or anywhere in a polygon.
[[nodiscard]] Point standing_point(const Town::Road& road, std::int32_t offset, Random& random);

/// The nearest point at which one can step on to a road: on the axis of a strip, or in a polygon.
[[nodiscard]] Point nearest_point(const Town::Road& road, Point point);

/// A uniformly drawn point of a place's outline, or `fallback` if the outline is too thin to hit.
[[nodiscard]] Point random_point_in(const Polygon& outline, Point fallback, Random& random);

}  // namespace scenario
