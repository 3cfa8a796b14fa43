#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>

#include "libscenario/airport/day_state.hpp"

namespace scenario::airport {

/// An end of a journey: a gate, the remote stand, or `hall`.
using Place = GateIndex;
/// The entrance at the start of a journey, and the exit at its end.
inline constexpr Place hall = no_gate;

/// Not both may be the hall, and neither the remote stand.
[[nodiscard]] inline double metres_between(const Walks& walks, Place from, Place to) {
    if (from == hall) {
        return walks.from_entrance[to];
    }
    if (to == hall) {
        return walks.to_exit[from];
    }
    return from == to ? 0 : walks.between(from, to);
}

/// One passenger's way, as far as it is known. Each change of gate starts a new leg.
struct Passage {
    Minutes spawn{never};  ///< Unknown until an arrival has its gate.
    double speed{};
    Place origin{hall};
    Place from{hall};  ///< The present leg is the last part of the way from here...
    Place to{hall};    ///< ...to here.
    bool turned{};
    Minutes leg_start{never};
    Minutes end{never};  ///< In a crowd it is unknown until it comes.
    Minutes earlier_legs{};
    double metres{};  ///< Up to `end`.

    [[nodiscard]] bool by_bus() const { return from == remote_gate || to == remote_gate; }
    /// A bus ride for each remote end, and no walking.
    [[nodiscard]] Minutes bus_time(const Procedures& procedures) const {
        return procedures.remote_time * (static_cast<int>(from == remote_gate) + static_cast<int>(to == remote_gate));
    }
    [[nodiscard]] Minutes time_until(Minutes now) const {
        return earlier_legs + (now > leg_start ? std::min(now, end) - leg_start : 0);
    }
    /// Ends the present leg at `now`, and starts one to `gate`. The caller works out `end` and `metres`.
    void turn(Minutes now, GateIndex gate) {
        earlier_legs = time_until(now);
        leg_start = now;
        if (by_bus() || gate == remote_gate) {
            from = origin;
        }
        to = gate;
        turned = true;
    }
};

/// How passengers get about: the part in which the three models differ.
class PassengerMovement {
public:
    virtual ~PassengerMovement() = default;

    /// Its aircraft has just taken its gate.
    virtual void disembark(std::uint32_t /*arrival*/) {}
    /// Its gate has just changed.
    virtual void redirect(std::uint32_t departure) = 0;
    /// Moves people on to `until`, or stops earlier and gives a departure that everybody is now sure to reach.
    virtual std::optional<std::uint32_t> advance(Minutes /*until*/) { return std::nullopt; }

    [[nodiscard]] virtual Passage passage(Ticket ticket) const = 0;
    /// When the last passenger for whom a departure waits reaches its gate; `never` while that is not known.
    [[nodiscard]] virtual Minutes last_at_gate(std::uint32_t departure) const = 0;
    /// For someone who has appeared, is not on a bus and has not gone. Absent while there is no room for them.
    [[nodiscard]] virtual std::optional<Point> position(Ticket ticket, const Passage& passage) = 0;
    [[nodiscard]] virtual std::uint64_t agent_steps() const { return 0; }
};

/// It serves the gates model too, where nobody walks.
[[nodiscard]] std::unique_ptr<PassengerMovement> make_walk_movement(const DayState& day);
[[nodiscard]] std::unique_ptr<PassengerMovement> make_crowd_movement(const DayState& day, std::uint64_t day_number);

}  // namespace scenario::airport
