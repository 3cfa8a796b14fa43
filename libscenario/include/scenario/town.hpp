#pragma once

#include <scenario/geometry.hpp>
#include <scenario/random.hpp>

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

/// Where a map lies on the earth.
struct Georeference {
    std::string crs;  ///< In any form that GDAL takes. Empty for a local grid.
    Point origin;     ///< Where the map's 0,0 lies in `crs`, as easting and northing in metres.
};

/// The places of a legacy or a modern map: where people can be. Lengths are metres, with y north.
struct Town {
    struct Building {
        PlaceId id{};
        Material material{};
        int floors{1};
        double floor_area{};  ///< Of all floors together.
        Point position;       ///< Inside the outline.
        Polygon outline;
        std::vector<Point> entrances;  ///< Where its people step on to the street.
    };

    struct Road {
        PlaceId id{};
        double surface{};
        Segment axis;           ///< From head to tail. On a modern map both ends are the middle of the shape.
        std::int32_t length{};  ///< Millimetres: the largest offset that a person may have. 0 on a modern map.
        double width{};         ///< 0 on a modern map.
        Polygon outline;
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
};

/// Around all nodes and outlines.
[[nodiscard]] Box bounding_box(const Town& town);

/// Throws Error if a road or a building refers to a node that the map lacks.
[[nodiscard]] Town make_town(const LegacyMap& map);
[[nodiscard]] Town make_town(const ModernMap& map);

struct TownPlan {
    static constexpr int most_buildings = 1'000'000;

    int buildings{400};
    std::uint64_t seed{1};
    std::vector<PlaceId> building_ids;  ///< For the buildings with the most floor space.
    std::vector<PlaceId> road_ids;      ///< For the roads with the most surface.
};

/// A plausible town that the Java kernel accepts. Throws Error if the plan has repeated IDs, or too many.
[[nodiscard]] LegacyMap generate_town(const TownPlan& plan);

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
    using Entries = std::vector<std::pair<PlaceId, std::uint32_t>>;
    Entries m_buildings;
    Entries m_roads;
    Entries m_nodes;
};

/// The point `offset` millimetres from a road's head.
[[nodiscard]] Point position_on(const Town::Road& road, std::int32_t offset);

/// A uniformly drawn point of a place's outline, or `fallback` if the outline is too thin to hit.
[[nodiscard]] Point random_point_in(const Polygon& outline, Point fallback, Random& random);

/// The values are those of gisini.txt.
enum class Gender : std::uint8_t { unknown, male, female };

/// unknown, male or female.
[[nodiscard]] std::string_view to_string(Gender gender);

struct Civilian {
    static constexpr std::uint8_t unknown_age = 255;

    PlaceId place{};
    std::int32_t offset{};  ///< Millimetres from the head of a road; 0 elsewhere.
    Gender gender{};
    std::uint8_t age{unknown_age};
    bool indoors{};        ///< Tells a building from a road of the same ID.
    std::uint32_t rule{};  ///< The line of the rule that placed this person, or 0.
};

/// Where a civilian stands: along a road, at a node, or at a building's `position`. The place must exist.
[[nodiscard]] Point position_of(const Civilian& civilian, const Town& town, const TownIndex& index);

/// Anything in a scenario that is not a civilian.
struct Fixture {
    enum class Kind {
        fire_station,
        police_office,
        ambulance_center,
        refuge,
        fire_brigade,
        police_force,
        ambulance_team,
        fire,
        important_building,
        other,  ///< Known to scenario.xml only, such as a hydrant; see `element`.
    };

    Kind kind{};
    PlaceId place{};
    std::int32_t value{};  ///< A rescuer's offset along a road, or a building's importance.
    std::string element;   ///< The name in scenario.xml, for `other`.
    std::vector<std::array<std::string, 2>> attributes;  ///< Further names and values from scenario.xml.
    std::vector<std::int32_t> old_values;                ///< All the values of its line in a sectioned gisini.txt.
    std::vector<std::string> comments;                   ///< The user's own, from above its line.
};

/// A station, an office, a centre or a refuge. A building holds one at most.
[[nodiscard]] constexpr bool is_facility(Fixture::Kind kind) {
    return kind <= Fixture::Kind::refuge;
}

[[nodiscard]] constexpr bool is_rescuer(Fixture::Kind kind) {
    return kind >= Fixture::Kind::fire_brigade && kind <= Fixture::Kind::ambulance_team;
}

/// Who and what is where when the quake strikes: the content of gisini.txt or scenario.xml.
struct Scenario {
    std::vector<Fixture> fixtures;
    std::vector<Civilian> civilians;
    std::vector<std::string> comments;  ///< The user's own that belong to no fixture.
};

}  // namespace scenario
