#pragma once

#include <scenario/field.hpp>

#include <cstdint>
#include <map>
#include <vector>

#include "libscenario/airport/day/places.hpp"
#include "libscenario/pedestrian/journey/lines.hpp"

namespace scenario::airport {

/// False in a passage under 6.5 m wide, such as a jet bridge.
[[nodiscard]] bool is_in_room(const Field& field, Point point);

/// A place to wait, in seating or on the floor.
struct Seat {
    static constexpr std::uint32_t on_floor = ~std::uint32_t{};
    /// In metres: a seat in its row, and the side of a square of floor.
    static constexpr double width = 0.85;
    static constexpr double depth = 1.5;
    static constexpr double pitch = 1.25;

    Point at;
    Point access;     ///< The nearest point of the floor, since a layout may draw seating as an obstacle.
    double metres{};  ///< From the gate's door.
    std::uint32_t number{on_floor};  ///< Gates share the seating, but not the floor.
};

struct WaitingArea {
    std::vector<Seat> seats;  ///< The best first, and at least one. The floor comes after all the seating.
    journey::Line boarding_line;
};

/// The shapes of the layers `seating` and `rest-space`, filled with rows of seats.
class Seating {
public:
    struct GateDoor {
        GoalIndex goal{};
        Point at;
        GoalIndex way_out{};  ///< The exit or the link that its passengers leave by.
    };

    /// For the gates of one level. The field must outlive it. The seats are numbered from `first_number`.
    Seating(const Field& building, LevelIndex level, std::map<GateIndex, GateDoor> gates, std::uint32_t first_number);

    [[nodiscard]] std::uint32_t next_number() const { return m_seat_count; }

    [[nodiscard]] WaitingArea area_of(GateIndex gate) const;

private:
    void furnish(const Polygon& outline);
    [[nodiscard]] bool leads_to_a_gate(Point point) const;
    [[nodiscard]] bool is_in_doorway(Point point) const;
    [[nodiscard]] std::vector<Seat> seats_near(GateIndex gate) const;
    [[nodiscard]] std::vector<Seat> floor_near(GateIndex gate) const;

    const Field& m_building;
    LevelIndex m_level;
    const Field& m_field;
    std::map<GateIndex, GateDoor> m_gates;
    std::vector<Point> m_doors;
    std::vector<Point> m_doorways;            ///< Those, and the middles of all other goals.
    std::vector<std::vector<Seat>> m_blocks;  ///< By shape.
    std::uint32_t m_seat_count{};
};

}  // namespace scenario::airport
