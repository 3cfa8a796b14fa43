#pragma once

#include <scenario/airport.hpp>
#include <scenario/field.hpp>

#include <vector>

namespace scenario::airport {

/// An end of a walk: a gate, a checkpoint (numbered after the gates), the remote stand, or `hall`.
using Place = GateIndex;
/// The entrance at the start of a walk, and the exit at its end.
inline constexpr Place hall = no_gate;

/// The goal of each place.
struct PlaceGoals {
    /// Throws Error if the field lacks one. Without a field, gates keep their numbers, and the hall has the next.
    PlaceGoals(const FieldSummary* field, const std::vector<Gate>& gates);

    /// Where the walk from one place to another starts.
    [[nodiscard]] GoalIndex start(Place from, Place to) const {
        if (from != hall) {
            return goals[from];
        }
        return to < doors.size() ? doors[to] : entrance;
    }
    [[nodiscard]] GoalIndex end(Place to) const { return to == hall ? exit : goals[to]; }

    GoalIndex entrance{};
    GoalIndex exit{};
    std::vector<GoalIndex> goals;
    std::vector<GoalIndex> doors;  ///< By gate: where its passengers come in.
};

/// From the nearest area of one goal to another. Throws Error if there is no way.
[[nodiscard]] double measured_metres(const FieldSummary& field, GoalIndex from, GoalIndex to);

/// For gates and the hall. Not both may be the hall.
[[nodiscard]] inline double metres_between(const Walks& walks, Place from, Place to) {
    if (from == hall) {
        return walks.from_entrance[to];
    }
    if (to == hall) {
        return walks.to_exit[from];
    }
    return from == to ? 0 : walks.between(from, to);
}

}  // namespace scenario::airport
