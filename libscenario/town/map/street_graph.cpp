#include "libscenario/town/map/street_graph.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

#include "libscenario/town/map/id_index.hpp"

namespace scenario {
namespace {

/// Whether a road's neighbours all hang together without it, so that nobody needs to pass through it.
bool is_bypassed(const std::vector<std::map<StreetGraph::Index, Opening>>& openings, std::size_t road) {
    const auto& around = openings[road];
    if (around.empty()) {
        return false;
    }
    std::set<StreetGraph::Index> reached{around.begin()->first};
    for (std::vector pending{around.begin()->first}; !pending.empty();) {
        const auto& beyond = openings[pending.back()];
        pending.pop_back();
        const bool is_shorter = beyond.size() < around.size();
        for (const auto& [other, opening] : is_shorter ? beyond : around) {
            if ((is_shorter ? around : beyond).contains(other) && reached.insert(other).second) {
                pending.push_back(other);
            }
        }
    }
    return reached.size() == around.size();
}

/// A long side is crossed at several points, so that nobody on a square must walk out to its middle.
std::vector<Point> crossings_of(const Segment& side) {
    constexpr double longest_part = 12;
    constexpr double most_parts = 8;
    const int parts =
        static_cast<int>(std::clamp(std::ceil(distance(side.from, side.to) / longest_part), 1.0, most_parts));
    std::vector<Point> crossings(parts);
    for (int part = 0; part < parts; ++part) {
        const double share = (part + 0.5) / parts;
        crossings[part] = side.from * (1 - share) + side.to * share;
    }
    return crossings;
}

}  // namespace

StreetGraph::StreetGraph(const Town& town) : m_has_polygons{town.kind == MapKind::modern} {
    m_has_polygons ? join_sides(town) : join_nodes(town);

    m_roads.starts.assign(junction_count() + 1, 0);
    for (const Index junction : m_junctions.items) {
        ++m_roads.starts[junction];
    }
    std::partial_sum(m_roads.starts.begin(), m_roads.starts.end(), m_roads.starts.begin());
    m_roads.items.resize(m_junctions.items.size());
    for (auto road = static_cast<Index>(town.roads.size()); road-- > 0;) {
        for (const Index junction : junctions_of(road)) {
            m_roads.items[--m_roads.starts[junction]] = road;
        }
    }
    for (std::size_t road = 0; road < town.roads.size() && !m_has_polygons; ++road) {
        m_dead_ends.push_back(
            std::ranges::any_of(junctions_of(road), [&](Index end) { return roads_at(end).size() == 1; }));
    }
}

std::vector<StreetGraph::Spot> StreetGraph::ways_in(std::size_t road, Point middle) const {
    std::vector<Spot> spots;
    for (const Index junction : junctions_of(road)) {
        spots.push_back({position(junction), junction});
    }
    if (m_has_polygons) {
        // Buildings may open straight on to it.
        spots.push_back({middle, none, static_cast<Index>(road)});
    }
    return spots;
}

StreetGraph::Index StreetGraph::door_path(const Spot& door) const {
    if (door.junction == none) {
        return m_dead_ends[door.road] ? door.road : none;
    }
    return roads_at(door.junction).size() == 1 ? roads_at(door.junction).front() : none;
}

std::vector<StreetGraph::Index> StreetGraph::neighbours(std::size_t road) const {
    std::vector<Index> found;
    for (const Index junction : junctions_of(road)) {
        std::ranges::remove_copy(roads_at(junction), std::back_inserter(found), road);
    }
    return found;
}

double StreetGraph::length_beyond_street(std::size_t path, double street_width) const {
    // A legacy path starts in the middle of the street.
    return std::max(0.0, distance(axis(path).from, axis(path).to) - (m_has_polygons ? 0 : street_width / 2));
}

void StreetGraph::join_nodes(const Town& town) {
    const IdIndex nodes = index_ids(town.nodes);
    for (const auto& node : town.nodes) {
        m_positions.push_back(node.position);
    }
    const auto junction = [&](PlaceId node) { return static_cast<Index>(find_id(nodes, node).value()); };
    for (const auto& road : town.roads) {
        std::ranges::transform(road.ends.value(), std::back_inserter(m_junctions.items), junction);
        m_junctions.end_list();
        m_shapes.push_back({road.axis, road.width});
        m_lengths.push_back(distance(road.axis.from, road.axis.to));
    }
    for (const auto& building : town.buildings) {
        for (std::size_t i = 0; i < building.entrances.size(); ++i) {
            m_entrances.items.push_back({building.entrances[i], junction(building.entrance_places[i])});
        }
        m_entrances.end_list();
    }
}

void StreetGraph::join_sides(const Town& town) {
    const IdIndex roads = index_ids(town.roads);
    std::set<std::tuple<std::size_t, std::size_t, double, double>> sides;
    std::vector<std::vector<Index>> junctions(town.roads.size());
    std::vector<std::map<Index, Opening>> openings(town.roads.size());  // By neighbour.
    for (std::size_t road = 0; road < town.roads.size(); ++road) {
        for (const auto& [neighbour, side] : town.roads[road].openings) {
            const std::size_t other = find_id(roads, neighbour).value_or(road);
            const Point middle = (side.from + side.to) / 2;
            if (other != road &&
                sides.emplace(std::min(road, other), std::max(road, other), middle.x, middle.y).second) {
                for (const Point crossing : crossings_of(side)) {
                    junctions[road].push_back(static_cast<Index>(m_positions.size()));
                    junctions[other].push_back(static_cast<Index>(m_positions.size()));
                    m_positions.push_back(crossing);
                }
                openings[road][static_cast<Index>(other)].add(side);
                openings[other][static_cast<Index>(road)].add(side);
            }
        }
    }
    for (std::size_t road = 0; road < town.roads.size(); ++road) {
        m_junctions.items.insert(m_junctions.items.end(), junctions[road].begin(), junctions[road].end());
        m_junctions.end_list();
    }
    for (const auto& building : town.buildings) {
        for (std::size_t i = 0; i < building.entrances.size(); ++i) {
            if (const auto road = find_id(roads, building.entrance_places[i])) {
                m_entrances.items.push_back({building.entrances[i], none, static_cast<Index>(*road)});
            }
        }
        m_entrances.end_list();
    }
    shape_roads(town, openings);
}

void StreetGraph::shape_roads(const Town& town, const std::vector<std::map<Index, Opening>>& openings) {
    std::vector<const Spot*> doors(town.roads.size());
    for (const Spot& door : m_entrances.items) {
        doors[door.road] = &door;
    }
    std::vector<Opening> own;
    for (std::size_t road = 0; road < town.roads.size(); ++road) {
        own.clear();
        for (const auto& [other, opening] : openings[road]) {
            own.push_back(opening);
        }
        const Town::Road& place = town.roads[road];
        const bool is_path = doors[road] != nullptr && is_bypassed(openings, road);
        m_dead_ends.push_back(is_path || own.size() == 1);
        m_shapes.push_back(is_path ? shape_of_door_path(own, doors[road]->position, place.surface)
                                   : shape_of_street(own, place.axis.from, place.surface));
        m_lengths.push_back(place.surface / std::max(m_shapes.back().width, 1.0));
    }
}

}  // namespace scenario
