#include "libscenario/town/map/street_graph.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>

#include "libscenario/town/map/id_index.hpp"

namespace scenario {

StreetGraph::StreetGraph(const Town& town) {
    const bool is_modern = std::ranges::all_of(
        town.roads, [](const Town::Road& road) { return !road.ends && road.axis.from == road.axis.to; });
    is_modern&& town.nodes.empty() ? join_sides(town) : join_nodes(town);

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
}

void StreetGraph::join_nodes(const Town& town) {
    const IdIndex nodes = index_ids(town.nodes);
    for (const auto& node : town.nodes) {
        m_positions.push_back(node.position);
    }
    // A Town that a program filled in itself may name no nodes. Its roads meet where their ends coincide.
    std::map<std::pair<double, double>, Index> unnamed;
    const auto junction = [&](const PlaceId* node, Point at) {
        if (const auto found = node != nullptr ? find_id(nodes, *node) : std::nullopt) {
            return static_cast<Index>(*found);
        }
        const auto [entry, is_new] = unnamed.try_emplace({at.x, at.y}, static_cast<Index>(m_positions.size()));
        if (is_new) {
            m_positions.push_back(at);
        }
        return entry->second;
    };
    for (const auto& road : town.roads) {
        m_junctions.items.push_back(junction(road.ends ? &road.ends->front() : nullptr, road.axis.from));
        m_junctions.items.push_back(junction(road.ends ? &road.ends->back() : nullptr, road.axis.to));
        m_junctions.end_list();
        m_widths.push_back(road.width);
    }
    for (const auto& building : town.buildings) {
        for (std::size_t i = 0; i < building.entrances.size(); ++i) {
            const PlaceId* node = i < building.entrance_places.size() ? &building.entrance_places[i] : nullptr;
            m_entrances.items.push_back({building.entrances[i], junction(node, building.entrances[i])});
        }
        m_entrances.end_list();
    }
}

void StreetGraph::join_sides(const Town& town) {
    const IdIndex roads = index_ids(town.roads);
    std::map<std::tuple<std::size_t, std::size_t, double, double>, Index> sides;
    std::vector<std::vector<Index>> junctions(town.roads.size());
    std::vector<std::map<std::size_t, double>> open_to(town.roads.size());  // Metres, for each neighbour.
    for (std::size_t road = 0; road < town.roads.size(); ++road) {
        for (const auto& [neighbour, side] : town.roads[road].openings) {
            const std::size_t other = find_id(roads, neighbour).value_or(road);
            const Point middle = (side.from + side.to) / 2;
            const auto next = static_cast<Index>(m_positions.size());
            if (other != road &&
                sides.try_emplace({std::min(road, other), std::max(road, other), middle.x, middle.y}, next).second) {
                m_positions.push_back(middle);
                junctions[road].push_back(next);
                junctions[other].push_back(next);
                open_to[other][road] = open_to[road][other] += distance(side.from, side.to);
            }
        }
    }
    for (std::size_t road = 0; road < town.roads.size(); ++road) {
        m_junctions.items.insert(m_junctions.items.end(), junctions[road].begin(), junctions[road].end());
        m_junctions.end_list();
        double width = open_to[road].empty() ? std::sqrt(town.roads[road].surface) : open_to[road].begin()->second;
        for (const auto& [other, metres] : open_to[road]) {
            width = open_to[road].size() == 2 ? std::min(width, metres) : std::max(width, metres);
        }
        m_widths.push_back(width);
    }
    for (const auto& building : town.buildings) {
        for (std::size_t i = 0; i < std::min(building.entrances.size(), building.entrance_places.size()); ++i) {
            if (const auto road = find_id(roads, building.entrance_places[i])) {
                m_entrances.items.push_back({building.entrances[i], none, static_cast<Index>(*road)});
            }
        }
        m_entrances.end_list();
    }
}

}  // namespace scenario
