#pragma once

#include <scenario/crowd.hpp>
#include <scenario/diagnostic.hpp>
#include <scenario/layout.hpp>
#include <scenario/town.hpp>

#include <cstdint>
#include <optional>
#include <vector>

// Walking a town's civilians to its refuges.

namespace scenario {

/// A town's streets as a layout, north up. The floor is the roads at their full width, `blocked` roads are left out,
/// and the goal `refuge` is the road within 3 m of each refuge's entrances.
/// Throws Error if a blocked ID is no road, or if no refuge can be entered.
[[nodiscard]] Layout street_layout(const Town& town, const Scenario& scenario, const std::vector<PlaceId>& blocked,
                                   Reporter& reporter);

/// Who sets off: everybody, or those whom the quake displaces.
enum class Who : std::uint8_t { all, needed };

struct EvacuationOptions {
    double least_reaction_seconds{30};
    double most_reaction_seconds{120};
    double storey_seconds{12};  ///< To go down one floor at 1.34 m/s. Slower people take longer.
    std::uint64_t seed{1};
    Who who{Who::all};
};

struct Evacuation {
    struct Door {
        PlaceId refuge{};
        Point position;  ///< In layout metres.
    };

    std::vector<Trip> trips;  ///< One for each civilian, in order, for run_crowd().
    std::vector<Door> doors;
    /// For each civilian, the refuge that they are in from the start, if any.
    std::vector<std::optional<PlaceId>> shelters;

    /// The refuge that a civilian ended in. Absent unless they arrived.
    [[nodiscard]] std::optional<PlaceId> refuge_of(std::size_t civilian, const RunResult& result) const;
};

/// Starts each civilian on their road or at their building's entrance, at a speed for their age and gender.
/// Throws Error unless the field is of street_layout() for this town and these refuges.
[[nodiscard]] Evacuation plan_evacuation(const Town& town, const Scenario& scenario, const Field& field,
                                         const EvacuationOptions& options);

}  // namespace scenario
