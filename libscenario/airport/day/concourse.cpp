#include "libscenario/airport/day/concourse.hpp"

#include <algorithm>

namespace scenario {

std::shared_ptr<const Concourse> make_concourse(const Field& field, const std::vector<Gate>& gates) {
    return std::make_shared<const Concourse>(field, gates);
}

Concourse::Concourse(Field field, const std::vector<Gate>& gates)
    : m_field{std::move(field)}, m_places{&m_field, gates} {
    for (const GoalIndex gate : m_places.goals) {
        m_bridges.push_back(trace_bridge(gate));
    }
}

void Concourse::Route::add(Point point) {
    metres.push_back(points.empty() ? 0 : metres.back() + distance(points.back(), point));
    points.push_back(point);
}

Point Concourse::Route::at(double metres_along) const {
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(metres, metres_along) - metres.begin());
    if (next == 0 || next == points.size()) {
        return next == 0 ? points.front() : points.back();
    }
    const double share = (metres_along - metres[next - 1]) / (metres[next] - metres[next - 1]);
    return points[next - 1] + (points[next] - points[next - 1]) * share;
}

Concourse::Route Concourse::trace(Point from, GoalIndex to) const {
    Route route;
    route.add(from);
    for (const Point point : m_field.path(from, to)) {
        route.add(point);
    }
    return route;
}

std::vector<Point> Concourse::trace_bridge(GoalIndex gate) const {
    constexpr int longest_bridge = 60;
    std::vector<Point> way{journey::start_towards(m_field, gate, m_places.exit)};
    if (airport::is_in_room(m_field, way.front())) {
        return way;
    }
    const Route out = trace(way.front(), m_places.exit);
    for (int metres = 1; metres < longest_bridge; ++metres) {
        if (airport::is_in_room(m_field, way.emplace_back(out.at(metres)))) {
            // One more step gives a view along the walls beside the door.
            way.push_back(out.at(metres + 1));
            return way;
        }
    }
    return {way.front()};
}

bool Concourse::is_in_bridge(GateIndex gate, Point point) const {
    const std::vector<Point>& way = m_bridges[gate];
    const auto is_near = [&](Point step) { return distance(step, point) < 3 && m_field.in_sight(step, point); };
    return distance(way.front(), point) < static_cast<double>(way.size() - 1) && std::ranges::any_of(way, is_near) &&
           !airport::is_in_room(m_field, point);
}

Point Concourse::point_on_route(GoalIndex from, GoalIndex to, double share) const {
    const std::scoped_lock lock{m_mutex};
    Route& route = m_routes[{from, to}];
    if (route.points.empty()) {
        route = trace(journey::start_towards(m_field, from, to), to);
    }
    return route.at(share * route.metres.back());
}

Point Concourse::point_towards_seat(GateIndex gate, const airport::Seat& seat, double metres) const {
    if (metres >= seat.metres) {
        return seat.at;
    }
    std::vector<Point> way;
    if (!m_field.in_sight(door(gate), seat.access)) {
        way = m_field.path(seat.access, m_places.goals[gate]);
        way.erase(std::ranges::min_element(way, {}, [&](Point point) { return distance(point, door(gate)); }),
                  way.end());
    }
    Route route;
    route.add(door(gate));
    std::for_each(way.rbegin(), way.rend(), [&](Point point) { route.add(point); });
    route.add(seat.access);
    route.add(seat.at);
    return route.at(metres / seat.metres * route.metres.back());
}

const airport::WaitingArea& Concourse::waiting_area(GateIndex gate) const {
    const std::scoped_lock lock{m_mutex};
    if (!m_seating) {
        std::vector<Point> doors(m_bridges.size());
        std::ranges::transform(m_bridges, doors.begin(), [](const auto& way) { return way.back(); });
        m_seating.emplace(m_field, m_places, std::move(doors));
    }
    airport::WaitingArea& area = m_waiting_areas[gate];
    if (area.seats.empty()) {
        area = m_seating->area_of(gate);
    }
    return area;
}

}  // namespace scenario
