#include "libscenario/town/evacuation/guide.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace scenario::evacuation {

Guide::Guide(const Setting& setting, const Conditions& conditions, std::span<const Shelter> shelters, bool keeps_lines)
    : m_graph{setting.graph}, m_keeps_lines{keeps_lines}, m_from_junctions(setting.graph.junction_count()) {
    m_routes[0].emplace(setting, conditions, shelters);
    for (Index shelter = 0; shelter < shelters.size(); ++shelter) {
        m_room.push_back(shelters[shelter].capacity.value_or(std::numeric_limits<std::uint32_t>::max()));
        for (std::size_t fit = m_room.back(); fit < largest_party; ++fit) {
            m_too_full.at(fit).push_back(shelter);
        }
    }
}

bool Guide::admit(Index shelter, unsigned people) {
    const std::uint32_t before = m_room[shelter];
    if (before < people) {
        return false;
    }
    m_room[shelter] -= people;
    for (std::size_t fit = m_room[shelter]; fit < std::min(before, largest_party); ++fit) {
        m_too_full.at(fit).push_back(shelter);
    }
    return true;
}

Index Guide::chain(const Routes& routes, Spot from, Routes::Way way) {
    if (way.door == none) {
        return none;
    }
    const auto first = static_cast<Index>(m_steps.size());
    Index rest = way.door | door_mark;
    while (way.road != none) {
        const auto number = static_cast<Index>(m_steps.size());
        if (from.junction != none) {
            if (m_from_junctions[from.junction].door == way.door) {
                rest = m_from_junctions[from.junction].first;
                break;
            }
            m_from_junctions[from.junction] = {way.door, number};
        }
        const Point to = way.next == none ? routes.door(way.door).spot.position : m_graph.position(way.next);
        const auto ends = m_graph.junctions_of(way.road);
        const Point axis = ends.size() < 2 ? Point{1, 0} : m_graph.position(ends[1]) - m_graph.position(ends[0]);
        const Index direction = dot(to - from.position, axis) < 0 ? 1 : 0;
        const Point along = to - from.position;
        const auto heading =
            static_cast<std::uint8_t>(std::lround(std::atan2(along.y, along.x) * 128 / std::numbers::pi));
        m_steps.push_back({static_cast<float>(norm(along)), 2 * way.road + direction, number + 1, heading});
        if (m_keeps_lines) {
            m_lines.push_back({from.position, to});
        }
        if (way.next == none) {
            break;
        }
        from = {to, way.next};
        way = routes.from(way.next);
        rest = way.door | door_mark;
    }
    if (m_steps.size() == first) {
        return rest;
    }
    m_steps.back().next = rest;
    return first;
}

Index Guide::to_nearest(std::span<const Spot> spots) {
    const Routes& routes = *m_routes[0];
    const auto best = std::ranges::min_element(spots, {}, [&](const Spot& spot) { return routes.from(spot).metres; });
    return best == spots.end() ? none : chain(routes, *best, routes.from(*best));
}

Routes::Way Guide::way_to_room(const Spot& from, unsigned people) {
    auto& routes = m_routes.at(people - 1);
    if (!routes) {
        routes.emplace(*m_routes[0]);
    }
    const Routes::Way way = routes->from(from);
    if (way.door == none || m_room[shelter_of(way.door)] >= people) {
        return way;
    }
    routes->close(m_too_full.at(people - 1));
    m_too_full.at(people - 1).clear();
    return routes->from(from);
}

Index Guide::to_room(Index door, unsigned people) {
    const Spot from = m_routes[0]->door(door).spot;
    Routes::Way way = way_to_room(from, 1);
    const bool fits = way.door == none || m_room[shelter_of(way.door)] >= people;
    way = fits ? way : way_to_room(from, people);
    m_from_doors.resize(std::max<std::size_t>(m_from_doors.size(), door + 1));
    if (way.door == none) {
        return none;
    }
    if (m_from_doors[door].door != way.door) {
        m_from_doors[door] = {way.door, chain(*m_routes.at(fits ? 0 : people - 1), from, way)};
    }
    return m_from_doors[door].first;
}

}  // namespace scenario::evacuation
