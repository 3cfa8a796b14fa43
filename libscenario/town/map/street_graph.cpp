#include "libscenario/town/map/street_graph.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <tuple>
#include <utility>

#include "libscenario/town/map/id_index.hpp"

namespace scenario {
namespace {

/// Whether the neighbours of a road all hang together without it, so that nobody needs to pass through it.
bool is_bypassed(const std::vector<std::map<StreetGraph::Index, Opening>>& openings,
                 const std::map<StreetGraph::Index, Opening>& around) {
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

/// A small polygon with no door and one neighbour is no way out of that neighbour, so it loses the opening to it.
void ignore_scraps(const Town& town, std::span<const StreetGraph::Spot> doors,
                   std::vector<std::map<StreetGraph::Index, Opening>>& openings) {
    constexpr double largest_scrap = 10;
    std::vector<bool> is_scrap(openings.size());
    for (std::size_t road = 0; road < openings.size(); ++road) {
        is_scrap[road] = openings[road].size() == 1 && town.roads[road].surface < largest_scrap;
    }
    for (const StreetGraph::Spot& door : doors) {
        is_scrap[door.road] = false;
    }
    for (auto& around : openings) {
        std::erase_if(around, [&](const auto& opening) { return is_scrap[opening.first]; });
    }
}

/// A long side is crossed near both ends, since walkers cut corners, and at even steps between them.
std::vector<Point> crossings_of(const Segment& side) {
    constexpr double longest_narrow_side = 4;
    constexpr double from_corner = 1;
    constexpr double longest_step = 12;
    constexpr double most_steps = 7;
    const double length = distance(side.from, side.to);
    if (length <= longest_narrow_side) {
        return {(side.from + side.to) / 2};
    }
    const double span = length - 2 * from_corner;
    const int steps = static_cast<int>(std::min(std::ceil(span / longest_step), most_steps));
    std::vector<Point> crossings(steps + 1);
    for (int step = 0; step <= steps; ++step) {
        crossings[step] = side.from + (side.to - side.from) * ((from_corner + span * step / steps) / length);
    }
    return crossings;
}

}  // namespace

StreetGraph::StreetGraph(const Town& town)
    : m_has_polygons{town.kind == MapKind::modern}, m_sole_doors(town.roads.size(), none) {
    m_has_polygons ? join_sides(town) : join_nodes(town);
    for (std::size_t road = 0; road < town.roads.size(); ++road) {
        if (const auto given = town.details.width(road)) {
            m_widenings.resize(town.roads.size());
            m_widenings[road] = *given - m_shapes[road].width;
            m_shapes[road].width = *given;
        }
    }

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
    if (!m_has_polygons) {
        follow_paths_by_nodes();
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

bool StreetGraph::leads_only_to(std::size_t road, std::size_t building) const {
    return (m_sole_doors[road] >= m_entrances.starts[building] &&
            m_sole_doors[road] < m_entrances.starts[building + 1]) ||
           std::ranges::any_of(entrances(building), [&](const Spot& door) { return door_path(door) == road; });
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

void StreetGraph::follow_paths_by_nodes() {
    std::vector<Index> doors(junction_count());
    for (const Spot& door : m_entrances.items) {
        ++doors[door.junction];
    }
    const auto other_than = [](Index one, std::span<const Index> two) { return two[two[0] == one ? 1 : 0]; };
    for (Index door = 0; door < m_entrances.items.size(); ++door) {
        Index at = m_entrances.items[door].junction;
        for (Index road = doors[at] == 1 ? door_path(m_entrances.items[door]) : none; road != none;) {
            m_sole_doors[road] = door;
            at = other_than(at, junctions_of(road));
            road = doors[at] == 0 && roads_at(at).size() == 2 ? other_than(road, roads_at(at)) : none;
        }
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
    ignore_scraps(town, m_entrances.items, openings);
    follow_paths_by_sides(openings);
    shape_roads(town, openings);
}

void StreetGraph::follow_paths_by_sides(const std::vector<std::map<Index, Opening>>& openings) {
    std::vector<Index> doors(openings.size());
    for (const Spot& door : m_entrances.items) {
        ++doors[door.road];
    }
    for (Index door = 0; door < m_entrances.items.size(); ++door) {
        Index behind = none;
        for (Index road = m_entrances.items[door].road; road != none && doors[road] == (behind == none ? 1U : 0U);) {
            std::map<Index, Opening> ahead = openings[road];
            ahead.erase(behind);
            if (!is_bypassed(openings, ahead)) {
                break;
            }
            m_sole_doors[road] = door;
            behind = std::exchange(road, ahead.size() == 1 ? ahead.begin()->first : none);
        }
    }
}

void StreetGraph::shape_roads(const Town& town, const std::vector<std::map<Index, Opening>>& openings) {
    constexpr double narrowest_street = 3;
    std::vector<const Spot*> doors(town.roads.size());
    for (const Spot& door : m_entrances.items) {
        doors[door.road] = &door;
    }
    std::vector<Opening> own;
    for (std::size_t road = 0; road < town.roads.size(); ++road) {
        own.clear();
        std::vector<Opening> to_streets;
        for (const auto& [other, opening] : openings[road]) {
            own.push_back(opening);
            if (m_sole_doors[other] == none || opening.width >= narrowest_street) {
                to_streets.push_back(opening);
            }
        }
        const Town::Road& place = town.roads[road];
        const bool is_path = doors[road] != nullptr && is_bypassed(openings, openings[road]);
        m_dead_ends.push_back(is_path || own.size() == 1);
        // The narrow paths that leave a street for doors say nothing of its width or direction.
        if (!is_path && m_sole_doors[road] == none && !to_streets.empty()) {
            own = std::move(to_streets);
        }
        m_shapes.push_back(is_path ? shape_of_door_path(own, doors[road]->position, place.surface)
                                   : shape_of_street(own, place.axis.from, place.surface));
        m_lengths.push_back(place.surface / std::max(m_shapes.back().width, 1.0));
    }
}

}  // namespace scenario
