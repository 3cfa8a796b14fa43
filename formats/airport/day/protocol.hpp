#pragma once

#include <scenario/airport.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// The JSON Lines that a user's own program exchanges with gatesim, as gatesim-policy(5) describes them.

namespace scenario::airport {

/// What a decision is told about the run around it.
struct Episode {
    std::size_t replication{};
    bool compared{};                  ///< The day is that of the other plan in a comparison.
    std::optional<Metrics> last_day;  ///< Of the day before, in the first decision after it.
};

/// With no line end.
[[nodiscard]] std::string decision_line(const Simulation& simulation, const Decision& decision, const Episode& episode);

/// The gate that a policy answers with; absent to keep the present one. Throws Error at `where`.
[[nodiscard]] std::optional<GateIndex> read_answer(std::string_view line, const GateFinder& gates,
                                                   const Location& where);

/// A JSON array with a gate for each flight, or for each stay. Throws Error at `where`.
[[nodiscard]] Plan read_plan_line(std::string_view line, const Schedule& schedule, const GateFinder& gates,
                                  const Location& where);

}  // namespace scenario::airport
