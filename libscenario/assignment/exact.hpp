#pragma once

#include <scenario/assignment.hpp>

#include <optional>

#include "libscenario/assignment/problem.hpp"
#include "libscenario/assignment/program.hpp"

namespace scenario::assignment {

struct Proof {
    std::optional<int> remote_bound;  ///< No plan has fewer remote stays. Absent where they do not come first.
    double bound{};                   ///< No plan with as few remote stays as this one costs less.
    bool proven{};
    bool relaxed{};  ///< The bound leaves out costs between stays, so more time would not close the gap.
};

/// Replaces `plan` with any better one that the solver finds.
[[nodiscard]] Proof prove(const Problem& problem, Stands& plan, const ProgramSolver& solve);

struct ProvenAssignment {
    Assignment assignment;
    Proof proof;
};

/// Starts from the best plan of the local search, which gets a third of the time. Throws Error as assign_gates() does.
[[nodiscard]] ProvenAssignment assign_gates_exactly(const Schedule& schedule, const Conditions& conditions,
                                                    const AssignmentOptions& options, const ProgramSolver& solve,
                                                    Reporter& reporter);

}  // namespace scenario::assignment
