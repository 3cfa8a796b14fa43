#pragma once

#include <scenario/field.hpp>

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "libscenario/airport/day/places.hpp"
#include "libscenario/airport/day/seats.hpp"
#include "libscenario/pedestrian/journey/lines.hpp"

namespace scenario {

/// Routes and seats are worked out when first asked for. Threads may share it.
class Concourse {
public:
    Concourse(Field field, const std::vector<Gate>& gates);

    [[nodiscard]] const Field& field() const { return m_field; }
    [[nodiscard]] const airport::PlaceGoals& places() const { return m_places; }

    /// `share` runs from 0 at the start of the way to 1 at its end.
    [[nodiscard]] Point point_on_route(GoalIndex from, GoalIndex to, double share) const;

    /// Where a gate's jet bridge, if it has one, opens into a room.
    [[nodiscard]] Point door(GateIndex gate) const { return m_bridges[gate].back(); }
    [[nodiscard]] bool is_in_bridge(GateIndex gate, Point point) const;
    [[nodiscard]] const airport::WaitingArea& waiting_area(GateIndex gate) const;
    /// Where someone is who has strolled `metres` from a gate's door towards a seat.
    [[nodiscard]] Point point_towards_seat(GateIndex gate, const airport::Seat& seat, double metres) const;

private:
    struct Route {
        void add(Point point);
        [[nodiscard]] Point at(double metres_along) const;

        std::vector<Point> points;
        std::vector<double> metres;  ///< From the start to each point.
    };

    [[nodiscard]] Route trace(Point from, GoalIndex to) const;
    [[nodiscard]] std::vector<Point> trace_bridge(GoalIndex gate) const;

    Field m_field;
    airport::PlaceGoals m_places;
    std::vector<std::vector<Point>> m_bridges;  ///< From each gate to its door, with a point every metre.
    mutable std::mutex m_mutex;
    mutable std::map<std::pair<GoalIndex, GoalIndex>, Route> m_routes;
    mutable std::optional<airport::Seating> m_seating;
    mutable std::map<GateIndex, airport::WaitingArea> m_waiting_areas;
};

}  // namespace scenario
