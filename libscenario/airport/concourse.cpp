#include "libscenario/airport/concourse.hpp"

#include <fmt/core.h>

#include <algorithm>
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
                "pathfield --picture shows the floor"};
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
        m_middles.push_back(start_towards(m_field, gate, m_exit));
    }
}

Concourse::Route Concourse::trace(Place from, Place to) const {
    const Point start = start_towards(m_field, start_goal(from), end_goal(to));
    Route route{{start}, {0}};
    for (const Point point : m_field.path(start, end_goal(to))) {
        route.metres.push_back(route.metres.back() + distance(route.points.back(), point));
        route.points.push_back(point);
    }
    return route;
}

Point Concourse::point_on_route(Place from, Place to, double share) const {
    const std::scoped_lock lock{m_mutex};
    Route& route = m_routes[{from, to}];
    if (route.points.empty()) {
        route = trace(from, to);
    }
    const double metres = std::max(0.0, share) * route.metres.back();
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(route.metres, metres) - route.metres.begin());
    if (next == route.points.size()) {
        return route.points.back();
    }
    const double along = (metres - route.metres[next - 1]) / (route.metres[next] - route.metres[next - 1]);
    return route.points[next - 1] + (route.points[next] - route.points[next - 1]) * along;
}

std::vector<Point> Concourse::find_seats(GateIndex gate) const {
    constexpr int reach_metres = 30;  // Seats lie on one lattice of whole metres, so no two are closer than that.
    constexpr double body_room = 0.35;
    constexpr double aisle_metres = 4;
    constexpr double aisle_penalty = 4;  // A metre away from the wall is as bad as this many from the gate.
    const Point door = m_middles[gate];
    std::vector<Point> rivals;
    std::ranges::copy_if(m_middles, std::back_inserter(rivals),
                         [&](Point other) { return distance(other, door) < 2 * reach_metres; });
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
                ranked.emplace_back(metres + aisle_penalty * room, seat);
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
