#pragma once

#include <scenario/field.hpp>

#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "libscenario/airport/movement.hpp"

namespace scenario {

/// Routes and seats are worked out when first asked for. Threads may share it.
class Concourse {
public:
    Concourse(Field field, const std::vector<Gate>& gates);

    [[nodiscard]] const Field& field() const { return m_field; }
    [[nodiscard]] GoalIndex start_goal(airport::Place place) const {
        return place == airport::hall ? m_entrance : m_gates[place];
    }
    [[nodiscard]] GoalIndex end_goal(airport::Place place) const {
        return place == airport::hall ? m_exit : m_gates[place];
    }

    /// `share` runs from 0 at the start of the way to 1 at its end.
    [[nodiscard]] Point point_on_route(airport::Place from, airport::Place to, double share) const;
    /// Places to wait, the best first and at least one. No two gates share one.
    [[nodiscard]] const std::vector<Point>& seats(GateIndex gate) const;

    /// Where someone is who has strolled `metres` from a gate towards one of its seats.
    [[nodiscard]] Point point_towards_seat(GateIndex gate, Point seat, double metres) const;

private:
    struct Route {
        void add(Point point);
        [[nodiscard]] Point at(double metres_along) const;

        std::vector<Point> points;
        std::vector<double> metres;  ///< From the start to each point.
    };

    [[nodiscard]] Route trace(airport::Place from, airport::Place to) const;
    /// False in a passage under 6.5 m wide, such as a jet bridge.
    [[nodiscard]] bool is_in_room(Point point) const;
    [[nodiscard]] Route trace_way_to_room(GoalIndex gate) const;
    [[nodiscard]] std::vector<Point> find_seats(GateIndex gate) const;

    Field m_field;
    GoalIndex m_entrance;
    GoalIndex m_exit;
    std::vector<GoalIndex> m_gates;
    std::vector<Route> m_ways_to_room;  ///< From each gate, out of any jet bridge, to where its seats are in sight.
    mutable std::mutex m_mutex;
    mutable std::map<std::pair<airport::Place, airport::Place>, Route> m_routes;
    mutable std::map<GateIndex, std::vector<Point>> m_seats;
};

}  // namespace scenario
