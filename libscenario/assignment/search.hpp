#pragma once

#include <scenario/assignment.hpp>

#include <vector>

#include "libscenario/assignment/problem.hpp"

namespace scenario::assignment {

/// The best plan of each of several annealing runs, best first and none twice.
[[nodiscard]] std::vector<Stands> search_finalists(const Problem& problem, const AssignmentOptions& options,
                                                   std::uint64_t seed, Reporter& reporter);

/// Throws std::logic_error if the plan breaks a rule, so that no fault of a solver ever reaches a user's plan.
[[nodiscard]] Assignment make_assignment(const Schedule& schedule, const Procedures& procedures, const Problem& problem,
                                         const Stands& plan);

}  // namespace scenario::assignment
