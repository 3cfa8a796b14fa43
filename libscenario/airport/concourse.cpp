#include "libscenario/airport/concourse.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "libscenario/core/words.hpp"

namespace scenario {
namespace {

std::vector<GoalIndex> gate_goals(const FieldSummary& field, const std::vector<Gate>& gates) {
    std::vector<GoalIndex> goals;
    goals.reserve(gates.size());
    for (const Gate& gate : gates) {
        goals.push_back(field.goal(gate_goal_name(gate.name)));
    }
    return goals;
}

double measured_metres(const FieldSummary& field, GoalIndex from, GoalIndex to) {
    if (const auto metres = field.distance(from, to)) {
        return *metres;
    }
    throw Error{fmt::format("no way leads from {} to {}", in_quotes(field.goals()[from].name),
                            in_quotes(field.goals()[to].name)),
                "the picture that pathfield draws shows the floor"};
}

/// The middle of the first of the goal's areas that has a way to `to`.
Point start_towards(const Field& field, GoalIndex from, GoalIndex to) {
    for (std::size_t area = 0; area < field.goals()[from].areas.size(); ++area) {
        if (const auto middle = field.middle(from, area); middle && field.reachable(to, *middle)) {
            return *middle;
        }
    }
    return centroid(field.goals()[from].areas.front());
}

}  // namespace

Walks listed_walks(const std::vector<Gate>& gates) {
    std::vector<double> metres;
    for (const Gate& gate : gates) {
        if (!gate.walk_metres) {
            return {};
        }
        metres.push_back(*gate.walk_metres);
    }
    return {metres, metres, [metres](GateIndex from, GateIndex to) { return std::abs(metres[from] - metres[to]); }};
}

Walks measured_walks(const FieldSummary& field, const std::vector<Gate>& gates) {
    const std::vector<GoalIndex> goals = gate_goals(field, gates);
    const GoalIndex entrance = field.goal("entrance");
    const GoalIndex exit = field.goal("exit");
    Walks walks;
    for (const GoalIndex goal : goals) {
        walks.from_entrance.push_back(measured_metres(field, entrance, goal));
        walks.to_exit.push_back(measured_metres(field, goal, exit));
    }
    walks.between = [field, goals](GateIndex from, GateIndex to) {
        return from == to ? 0 : measured_metres(field, goals[from], goals[to]);
    };
    return walks;
}

std::shared_ptr<const Concourse> make_concourse(const Field& field, const std::vector<Gate>& gates) {
    return std::make_shared<const Concourse>(field, gates);
}

Concourse::Concourse(Field field, const std::vector<Gate>& gates)
    : m_field{std::move(field)},
      m_entrance{m_field.goal("entrance")},
      m_exit{m_field.goal("exit")},
      m_gates{gate_goals(m_field, gates)} {
    for (const GoalIndex gate : m_gates) {
        m_ways_to_room.push_back(trace_way_to_room(gate));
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

Concourse::Route Concourse::trace(airport::Place from, airport::Place to) const {
    Route route;
    route.add(start_towards(m_field, start_goal(from), end_goal(to)));
    for (const Point point : m_field.path(route.points.front(), end_goal(to))) {
        route.add(point);
    }
    return route;
}

bool Concourse::is_in_room(Point point) const {
    constexpr double half_width = 3.25;
    constexpr double slant = 0.7071;
    constexpr std::array<Point, 9> sides{
        {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {slant, slant}, {-slant, slant}, {slant, -slant}, {-slant, -slant}}};
    return std::ranges::any_of(sides, [&](Point side) {
        const Point centre = point + side * half_width;
        return m_field.wall_distance(centre, half_width) >= half_width && m_field.in_sight(point, centre);
    });
}

Concourse::Route Concourse::trace_way_to_room(GoalIndex gate) const {
    constexpr double longest_bridge = 60;
    Route way;
    way.add(start_towards(m_field, gate, m_exit));
    if (is_in_room(way.points.front())) {
        return way;
    }
    Route out = way;
    for (const Point point : m_field.path(way.points.front(), m_exit)) {
        out.add(point);
    }
    for (int metres = 1; metres < longest_bridge; ++metres) {
        way.add(out.at(metres));
        if (is_in_room(way.points.back())) {
            // One more step gives a view along the walls beside the door.
            way.add(out.at(metres + 1));
            return way;
        }
    }
    return {{way.points.front()}, {0}};
}

Point Concourse::point_on_route(airport::Place from, airport::Place to, double share) const {
    const std::scoped_lock lock{m_mutex};
    Route& route = m_routes[{from, to}];
    if (route.points.empty()) {
        route = trace(from, to);
    }
    return route.at(share * route.metres.back());
}

Point Concourse::point_towards_seat(GateIndex gate, Point seat, double metres) const {
    const Route& way = m_ways_to_room[gate];
    const double in_room = metres - way.metres.back();
    const double across = distance(way.points.back(), seat);
    if (in_room >= across) {
        return seat;
    }
    return in_room <= 0 ? way.at(metres) : way.points.back() + (seat - way.points.back()) * (in_room / across);
}

std::vector<Point> Concourse::find_seats(GateIndex gate) const {
    constexpr int reach_metres = 30;  // Seats lie on one lattice of whole metres, so no two are closer than that.
    constexpr double body_room = 0.35;
    constexpr double aisle_metres = 4;
    constexpr double aisle_penalty = 4;  // A metre away from the wall is as bad as this many from the gate.
    const Point door = m_ways_to_room[gate].points.back();
    std::vector<Point> rivals;
    for (const Route& way : m_ways_to_room) {
        if (distance(way.points.back(), door) < 2 * reach_metres) {
            rivals.push_back(way.points.back());
        }
    }
    std::vector<std::pair<double, Point>> ranked;
    for (int row = -reach_metres; row <= reach_metres; ++row) {
        for (int column = -reach_metres; column <= reach_metres; ++column) {
            const Point seat{std::floor(door.x) + column + 0.5, std::floor(door.y) + row + 0.5};
            const double metres = distance(seat, door);
            const auto nearer = [&](Point rival) {
                const double other = distance(seat, rival);
                return (other < metres ||
                        (other == metres && std::pair{rival.x, rival.y} < std::pair{door.x, door.y})) &&
                       m_field.in_sight(rival, seat);
            };
            if (metres < 1.5 || metres > reach_metres || !m_field.reachable(m_gates[gate], seat) ||
                !m_field.in_sight(door, seat) || std::ranges::any_of(rivals, nearer)) {
                continue;
            }
            if (const double room = m_field.wall_distance(seat, aisle_metres); room >= body_room) {
                ranked.emplace_back(metres + aisle_penalty * room + (is_in_room(seat) ? 0 : 2 * reach_metres), seat);
            }
        }
    }
    std::ranges::stable_sort(ranked, {}, &std::pair<double, Point>::first);
    std::vector<Point> seats(ranked.size());
    std::ranges::transform(ranked, seats.begin(), &std::pair<double, Point>::second);
    return seats.empty() ? std::vector{door} : seats;
}

const std::vector<Point>& Concourse::seats(GateIndex gate) const {
    const std::scoped_lock lock{m_mutex};
    std::vector<Point>& seats = m_seats[gate];
    if (seats.empty()) {
        seats = find_seats(gate);
    }
    return seats;
}

}  // namespace scenario
