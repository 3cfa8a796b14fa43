#pragma once

#include <scenario/schedule.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libscenario/airport/assignment/gain.hpp"

// How a new plan relates to the one that the user gave.

namespace scenario::assignment {

/// The gate in the flight's own row.
[[nodiscard]] GateIndex given_gate(const Schedule& schedule, const Flight& flight);

/// Adds a rule: a flight may use only the gates that the given plan uses for flights with the same value, in any letter
/// case. `values` is by flight. An empty value, and a pinned stay, are free of the rule.
void keep_gates_by(Schedule& schedule, std::string_view column, std::span<const std::string_view> values);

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
