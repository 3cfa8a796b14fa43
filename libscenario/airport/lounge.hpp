#pragma once

#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "libscenario/airport/movement.hpp"

namespace scenario::airport {

/// Seats passengers who reach their gate before they may board. They are in nobody's way, and feel no forces.
class Lounge {
public:
    explicit Lounge(const DayState& day) : m_day{day} {}

    /// The first call for a passenger and a gate takes the seat.
    Point seat(Ticket ticket, GateIndex gate, Minutes time);
    /// Where someone whose journey has ended is now: on the way from the gate to their seat, or in it.
    [[nodiscard]] Point position(Ticket ticket, const Passage& passage);

private:
    struct Seated {
        GateIndex gate{no_gate};
        Point seat;
    };

    [[nodiscard]] Point take_seat(Ticket ticket, GateIndex gate, Minutes time);

    const DayState& m_day;
    std::unordered_map<std::uint64_t, Seated> m_seated;
    std::map<GateIndex, std::vector<std::uint32_t>> m_last_users;  ///< The stay that each seat was last taken for.
};

}  // namespace scenario::airport
