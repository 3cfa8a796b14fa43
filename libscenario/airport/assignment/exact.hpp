#pragma once

#include <scenario/assignment.hpp>

#include <optional>

#include "libscenario/airport/assignment/problem.hpp"
#include "libscenario/airport/assignment/program.hpp"

namespace scenario::assignment {

struct Proof {
    std::optional<int> remote_bound;  ///< No plan has fewer remote stays. Absent where they do not come first.
    double bound{};                   ///< No plan with as few remote stays as this one costs less.
    bool proven{};
    bool relaxed{};  ///< The bound simplifies costs between stays, so more time would not close the gap.
};

/// Replaces `plan` with any better one that the solver finds. The solver has no model of idle times, nor of a given
/// plan's violations, so with those the bound is only that of each stay at its best gate.
[[nodiscard]] Proof prove(const Problem& problem, Stands& plan, const ProgramSolver& solve);

}  // namespace scenario::assignment
