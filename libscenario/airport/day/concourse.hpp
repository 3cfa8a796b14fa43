#pragma once

#include <scenario/field.hpp>

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "libscenario/airport/day/passage.hpp"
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
    [[nodiscard]] airport::Sighting point_on_route(GoalIndex from, GoalIndex to, double share) const;

    [[nodiscard]] LevelIndex level(GateIndex gate) const { return m_ways_out[gate].level; }
    /// Where a gate's jet bridge, if it has one, opens into a room.
    [[nodiscard]] Point door(GateIndex gate) const { return m_bridges[gate].back(); }
    [[nodiscard]] bool is_in_bridge(GateIndex gate, const airport::Sighting& seen) const;
    [[nodiscard]] const airport::WaitingArea& waiting_area(GateIndex gate) const;
    /// Where someone is who has strolled `metres` from a gate's door towards a seat.
    [[nodiscard]] Point point_towards_seat(GateIndex gate, const airport::Seat& seat, double metres) const;

private:
    struct Route {
        /// Without a length, the step to it is a straight line.
        void add(Point point, LevelIndex level, std::optional<double> length = {});
        [[nodiscard]] airport::Sighting at(double metres_along) const;

        std::vector<Point> points;
        std::vector<LevelIndex> levels;
        std::vector<double> metres;  ///< From the start to each point.
    };

    [[nodiscard]] Route trace(GoalIndex from, GoalIndex to) const;
    [[nodiscard]] std::vector<Point> trace_bridge(const journey::Wayfinder::Start& gate) const;

    Field m_field;
    airport::PlaceGoals m_places;
    mutable journey::Wayfinder m_ways;
    std::vector<journey::Wayfinder::Start> m_ways_out;  ///< By gate.
    std::vector<std::vector<Point>> m_bridges;          ///< From each gate to its door, with a point every metre.
    mutable std::mutex m_mutex;
    mutable std::map<std::pair<GoalIndex, GoalIndex>, Route> m_routes;
    mutable std::vector<airport::Seating> m_seating;  ///< By level.
    mutable std::map<GateIndex, airport::WaitingArea> m_waiting_areas;
};

}  // namespace scenario
