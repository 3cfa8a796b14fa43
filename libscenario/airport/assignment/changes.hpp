#pragma once

#include <scenario/schedule.hpp>

#include <cstdint>
#include <span>
#include <vector>

#include "libscenario/airport/assignment/gain.hpp"
#include "libscenario/airport/schedule/gate_rules.hpp"

// How a new plan relates to the one that the user gave.

namespace scenario::assignment {

/// The turnarounds that the given plan has arrive at one gate and leave from another. Any plan changes these.
[[nodiscard]] std::vector<std::uint32_t> two_gate_stays(const Schedule& schedule);

/// The stays with a flight that `plan` takes from its given gate, in order of time.
[[nodiscard]] std::vector<std::uint32_t> changed_stays(const Schedule& schedule, const Plan& plan);

struct Change {
    std::uint32_t stay{};
    FlightFigures before;  ///< These two are of its own flights.
    FlightFigures after;
    /// These two include what it saves unchanged flights at the gate that it leaves and the one that it takes.
    Minutes gate_wait_saved{};
    Minutes passenger_minutes_saved{};
};

/// The change in an unchanged flight's figures goes to the change at its gate that is nearest in time.
[[nodiscard]] std::vector<Change> credit_changes(const Schedule& schedule, const Plan& plan,
                                                 std::span<const FlightFigures> before,
                                                 std::span<const FlightFigures> after);

}  // namespace scenario::assignment
