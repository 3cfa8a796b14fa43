#include "libscenario/airport/day/concourse.hpp"

#include <algorithm>

namespace scenario {

std::shared_ptr<const Concourse> make_concourse(const Field& field, const std::vector<Gate>& gates) {
    return std::make_shared<const Concourse>(field, gates);
}

Concourse::Concourse(Field field, const std::vector<Gate>& gates)
    : m_field{std::move(field)}, m_places{&m_field, gates}, m_ways{m_field} {
    journey::Wayfinder both_ways{m_field, {.belts_run = false}};
    for (const GoalIndex gate : m_places.goals) {
        m_ways_out.push_back(both_ways.start_or_first(gate, both_ways.target(m_places.exit)));
        m_bridges.push_back(trace_bridge(m_ways_out.back()));
    }
}

void Concourse::Route::add(Point point, LevelIndex level, std::optional<double> length) {
    metres.push_back(points.empty() ? 0 : metres.back() + length.value_or(distance(points.back(), point)));
    points.push_back(point);
    levels.push_back(level);
}

airport::Sighting Concourse::Route::at(double metres_along) const {
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(metres, metres_along) - metres.begin());
    if (next == 0 || next == points.size()) {
        return next == 0 ? airport::Sighting{points.front(), levels.front()}
                         : airport::Sighting{points.back(), levels.back()};
    }
    const double share = (metres_along - metres[next - 1]) / (metres[next] - metres[next - 1]);
    return {points[next - 1] + (points[next] - points[next - 1]) * share, levels[share < 0.5 ? next - 1 : next]};
}

Concourse::Route Concourse::trace(GoalIndex from, GoalIndex to) const {
    const auto target = m_ways.target(to);
    const auto start = m_ways.start_or_first(from, target);
    Route route;
    route.add(start.middle, start.level);
    for (std::optional<GoalIndex> aim = start.aim; aim;) {
        const LevelIndex level = route.levels.back();
        for (const Point point : m_field.level(level).path(route.points.back(), *aim)) {
            route.add(point, level);
        }
        const auto end = m_field.link_end(*aim);
        if (!end) {
            break;
        }
        const LinkEnd far = field::other_end(*end);
        route.add(m_ways.graph().middle(far), m_ways.graph().level(far), m_field.layout().links[far / 2].length);
        aim = m_ways.best_aim(target, route.levels.back(), route.points.back());
    }
    return route;
}

std::vector<Point> Concourse::trace_bridge(const journey::Wayfinder::Start& gate) const {
    constexpr int longest_bridge = 60;
    const Field& floor = m_field.level(gate.level);
    std::vector<Point> way{gate.middle};
    if (airport::is_in_room(floor, way.front())) {
        return way;
    }
    Route out;
    out.add(gate.middle, gate.level);
    for (const Point point : floor.path(gate.middle, gate.aim)) {
        out.add(point, gate.level);
    }
    for (int metres = 1; metres < longest_bridge; ++metres) {
        if (airport::is_in_room(floor, way.emplace_back(out.at(metres).metres))) {
            // One more step gives a view along the walls beside the door.
            way.push_back(out.at(metres + 1).metres);
            return way;
        }
    }
    return {way.front()};
}

bool Concourse::is_in_bridge(GateIndex gate, const airport::Sighting& seen) const {
    const Field& floor = m_field.level(level(gate));
    const Point point = seen.metres;
    const std::vector<Point>& way = m_bridges[gate];
    const auto is_near = [&](Point step) { return distance(step, point) < 3 && floor.in_sight(step, point); };
    return seen.level == level(gate) && distance(way.front(), point) < static_cast<double>(way.size() - 1) &&
           std::ranges::any_of(way, is_near) && !airport::is_in_room(floor, point);
}

airport::Sighting Concourse::point_on_route(GoalIndex from, GoalIndex to, double share) const {
    const std::scoped_lock lock{m_mutex};
    Route& route = m_routes[{from, to}];
    if (route.points.empty()) {
        route = trace(from, to);
    }
    return route.at(share * route.metres.back());
}

Point Concourse::point_towards_seat(GateIndex gate, const airport::Seat& seat, double metres) const {
    if (metres >= seat.metres) {
        return seat.at;
    }
    std::vector<Point> way;
    if (const Field& floor = m_field.level(level(gate)); !floor.in_sight(door(gate), seat.access)) {
        way = floor.path(seat.access, m_places.goals[gate]);
        way.erase(std::ranges::min_element(way, {}, [&](Point point) { return distance(point, door(gate)); }),
                  way.end());
    }
    Route route;
    const auto add = [&](Point point) { route.add(point, level(gate)); };
    add(door(gate));
    std::for_each(way.rbegin(), way.rend(), add);
    add(seat.access);
    add(seat.at);
    return route.at(metres / seat.metres * route.metres.back()).metres;
}

const airport::WaitingArea& Concourse::waiting_area(GateIndex gate) const {
    const std::scoped_lock lock{m_mutex};
    while (m_seating.size() < m_field.level_count()) {
        const auto next = static_cast<LevelIndex>(m_seating.size());
        std::map<GateIndex, airport::Seating::GateDoor> gates;
        for (GateIndex each = 0; each < m_bridges.size(); ++each) {
            if (level(each) == next) {
                gates[each] = {m_places.goals[each], door(each), m_ways_out[each].aim};
            }
        }
        const std::uint32_t first_seat = m_seating.empty() ? 0 : m_seating.back().next_number();
        m_seating.emplace_back(m_field, next, std::move(gates), first_seat);
    }
    airport::WaitingArea& area = m_waiting_areas[gate];
    if (area.seats.empty()) {
        area = m_seating[level(gate)].area_of(gate);
    }
    return area;
}

}  // namespace scenario
