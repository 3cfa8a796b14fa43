#include <scenario/diagnostic.hpp>
#include <scenario/town.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "libscenario/town/map/id_index.hpp"

namespace scenario {
namespace {

/// `preferred` if the outline holds it, or else the middle of the widest stretch across the outline's waist.
Point point_inside(const Polygon& outline, Point preferred) {
    if (outline.size() < 3 || contains(outline, preferred)) {
        return preferred;
    }
    const Box box = bounding_box(outline);
    const double y = (box.min.y + box.max.y) / 2;
    std::vector<double> crossings;
    for (std::size_t i = 0, before = outline.size() - 1; i < outline.size(); before = i++) {
        const Point a = outline[before];
        const Point b = outline[i];
        if ((a.y > y) != (b.y > y)) {
            crossings.push_back(a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x));
        }
    }
    std::ranges::sort(crossings);
    double widest = 0;
    for (std::size_t i = 1; i < crossings.size(); i += 2) {
        if (crossings[i] - crossings[i - 1] > widest) {
            widest = crossings[i] - crossings[i - 1];
            preferred = {(crossings[i] + crossings[i - 1]) / 2, y};
        }
    }
    return preferred;
}

Polygon strip_along(const Segment& axis, double width) {
    const Point along = axis.to - axis.from;
    const Point side = norm(along) > 0 ? Point{-along.y, along.x} * (width / 2 / norm(along)) : Point{};
    return {axis.from - side, axis.to - side, axis.to + side, axis.from + side};
}

/// A building that opens only on to other buildings gets the entrances of the nearest that has a street door.
void share_entrances(const ModernMap& map, Town& town) {
    const IdIndex buildings = index_ids(map.buildings);
    std::vector<std::size_t> reached;
    for (std::size_t i = 0; i < town.buildings.size(); ++i) {
        if (!town.buildings[i].entrances.empty()) {
            reached.push_back(i);
        }
    }
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (const auto& side : map.buildings[reached[next]].sides) {
            const auto inner = side.neighbour ? find_id(buildings, *side.neighbour) : std::nullopt;
            if (inner && town.buildings[*inner].entrances.empty()) {
                town.buildings[*inner].entrances = town.buildings[reached[next]].entrances;
                town.buildings[*inner].entrance_places = town.buildings[reached[next]].entrance_places;
                reached.push_back(*inner);
            }
        }
    }
}

}  // namespace

std::string_view to_string(Material material) {
    switch (material) {
        case Material::wood:
            return "WOOD";
        case Material::steel:
            return "STEEL";
        case Material::reinforced_concrete:
            return "RC";
    }
    return "unknown";
}

std::string_view to_string(Gender gender) {
    return gender == Gender::unknown ? "unknown" : (gender == Gender::male ? "male" : "female");
}

Polygon ModernMap::Area::outline() const {
    Polygon points(sides.size());
    std::ranges::transform(sides, points.begin(), &Side::start);
    return points;
}

Town make_town(const LegacyMap& map) {
    Town town;
    town.georeference.origin = {map.node_header.offset_east / 1000.0, map.node_header.offset_north / 1000.0};
    town.nodes.reserve(map.nodes.size());
    for (const auto& node : map.nodes) {
        town.nodes.push_back({node.id, node.position.metres()});
        town.extent.include(node.position.metres());
    }
    const IdIndex nodes = index_ids(map.nodes);
    const auto node_position = [&](PlaceId node, std::string_view kind, PlaceId user) {
        if (const auto index = find_id(nodes, node)) {
            return town.nodes[*index].position;
        }
        throw Error{
            fmt::format("{0} {1} of {0}.bin refers to node {2}, which node.bin does not have", kind, user, node),
            "node.bin, road.bin and building.bin must come from one map"};
    };

    town.roads.reserve(map.roads.size());
    for (const auto& road : map.roads) {
        const Segment axis{node_position(road.head, "road", road.id), node_position(road.tail, "road", road.id)};
        const double width = road.width / 1000.0;
        town.roads.push_back({road.id, road.length / 1000.0 * width, axis, road.length, width, strip_along(axis, width),
                              std::array{road.head, road.tail}});
    }
    town.buildings.reserve(map.buildings.size());
    for (const auto& building : map.buildings) {
        auto& place = town.buildings.emplace_back(
            Town::Building{building.id, building.material, building.floors, building.total_area / 100.0});
        place.outline.resize(building.outline.size());
        std::ranges::transform(building.outline, place.outline.begin(), &LegacyMap::Position::metres);
        place.position = point_inside(place.outline, building.position.metres());
        place.entrance_places = building.entrances;
        for (const PlaceId node : building.entrances) {
            place.entrances.push_back(node_position(node, "building", building.id));
        }
    }
    return town;
}

Town make_town(const ModernMap& map) {
    Town town;
    town.kind = MapKind::modern;
    for (const auto* areas : {&map.roads, &map.buildings}) {
        for (const auto& area : *areas) {
            for (const auto& side : area.sides) {
                town.extent.include(side.start);
            }
        }
    }
    const IdIndex roads = index_ids(map.roads);
    const auto openings = [&](const ModernMap::Area& area) {
        std::vector<std::pair<PlaceId, Segment>> found;
        for (std::size_t i = 0; i < area.sides.size(); ++i) {
            if (const auto& [start, neighbour] = area.sides[i]; neighbour && find_id(roads, *neighbour)) {
                found.emplace_back(*neighbour, Segment{start, area.sides[(i + 1) % area.sides.size()].start});
            }
        }
        return found;
    };
    for (const auto& road : map.roads) {
        const Polygon outline = road.outline();
        const Point middle = point_inside(outline, centroid(outline));
        town.roads.push_back({road.id, std::abs(signed_area(outline)), {middle, middle}, 0, 0, outline});
        town.roads.back().openings = openings(road);
    }
    for (const auto& building : map.buildings) {
        const Polygon outline = building.outline();
        auto& place = town.buildings.emplace_back(Town::Building{building.id, building.material, building.floors,
                                                                 std::abs(signed_area(outline)) * building.floors,
                                                                 point_inside(outline, centroid(outline)), outline});
        for (const auto& [road, side] : openings(building)) {
            place.entrances.push_back((side.from + side.to) / 2);
            place.entrance_places.push_back(road);
        }
    }
    share_entrances(map, town);
    return town;
}

Box bounding_box(const Town& town) {
    Box box = town.extent;
    const auto include = [&](const auto& places) {
        for (const auto& place : places) {
            for (const Point corner : place.outline) {
                box.include(corner);
            }
        }
    };
    include(town.buildings);
    include(town.roads);
    return box;
}

template <typename Place>
TownIndex::Entries::Entries(const std::vector<Place>& places) {
    std::int64_t last = std::numeric_limits<PlaceId>::min();
    m_first = std::numeric_limits<PlaceId>::max();
    for (const Place& place : places) {
        m_first = std::min<std::int64_t>(m_first, place.id);
        last = std::max<std::int64_t>(last, place.id);
    }
    if (places.empty() || last - m_first > 16 * std::ssize(places)) {
        m_sorted = index_ids(places);
        return;
    }
    m_table.resize(static_cast<std::size_t>(last - m_first + 1));
    for (std::size_t i = places.size(); i > 0; --i) {
        m_table[static_cast<std::size_t>(places[i - 1].id - m_first)] = static_cast<std::uint32_t>(i);
    }
}

std::optional<std::size_t> TownIndex::Entries::find(PlaceId id) const {
    if (const auto slot = static_cast<std::size_t>(id - m_first); slot < m_table.size()) {
        return m_table[slot] > 0 ? std::optional<std::size_t>{m_table[slot] - 1} : std::nullopt;
    }
    return find_id(m_sorted, id);
}

TownIndex::TownIndex(const Town& town) : m_buildings{town.buildings}, m_roads{town.roads}, m_nodes{town.nodes} {}

std::optional<std::size_t> TownIndex::building(PlaceId id) const {
    return m_buildings.find(id);
}

std::optional<std::size_t> TownIndex::road(PlaceId id) const {
    return m_roads.find(id);
}

std::optional<std::size_t> TownIndex::node(PlaceId id) const {
    return m_nodes.find(id);
}

std::string_view TownIndex::describe(PlaceId id) const {
    if (building(id)) {
        return "a building";
    }
    if (road(id)) {
        return "a road";
    }
    return node(id) ? "a node" : "not in the map";
}

Point position_on(const Town::Road& road, std::int32_t offset) {
    const double share = road.length > 0 ? std::clamp(static_cast<double>(offset) / road.length, 0.0, 1.0) : 0.0;
    return road.axis.from + (road.axis.to - road.axis.from) * share;
}

Point standing_point(const Town::Road& road, std::int32_t offset, Random& random) {
    return road.is_strip() ? position_on(road, offset) : random_point_in(road.outline, road.axis.from, random);
}

Point nearest_point(const Town::Road& road, Point point) {
    if (road.is_strip()) {
        return nearest_point(road.axis, point);
    }
    return contains(road.outline, point) ? point : nearest_point(road.outline, point);
}

Point random_point_in(const Polygon& outline, Point fallback, Random& random) {
    const Box box = bounding_box(outline);
    for (int attempt = 0; attempt < 50 && !box.empty(); ++attempt) {
        const Point point{random.uniform(box.min.x, box.max.x), random.uniform(box.min.y, box.max.y)};
        if (contains(outline, point)) {
            return point;
        }
    }
    return fallback;
}

Point position_of(const Civilian& civilian, const Town& town, const TownIndex& index) {
    if (civilian.indoors) {
        return town.buildings[index.building(civilian.place).value()].position;
    }
    if (const auto road = index.road(civilian.place)) {
        return position_on(town.roads[*road], civilian.offset);
    }
    return town.nodes[index.node(civilian.place).value()].position;
}

}  // namespace scenario
