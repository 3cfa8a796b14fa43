#include "libscenario/town/evacuation/guide.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace scenario::evacuation {

Guide::Guide(const StreetGraph& graph, bool keeps_lines)
    : m_graph{graph}, m_keeps_lines{keeps_lines}, m_from_junctions(graph.junction_count()) {}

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
        const Point axis = m_graph.axis(way.road).to - m_graph.axis(way.road).from;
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

Index Guide::from_start(const Routes& routes, std::span<const Spot> spots) {
    const auto best = std::ranges::min_element(spots, {}, [&](const Spot& spot) { return routes.from(spot).metres; });
    return best == spots.end() ? none : chain(routes, *best, routes.from(*best));
}

Index Guide::from_door(const Routes& routes, Index door) {
    const Spot from = routes.door(door).spot;
    const Routes::Way way = routes.from(from);
    m_from_doors.resize(std::max<std::size_t>(m_from_doors.size(), door + 1));
    if (m_from_doors[door].door != way.door) {
        m_from_doors[door] = {way.door, chain(routes, from, way)};
    }
    return m_from_doors[door].first;
}

}  // namespace scenario::evacuation
