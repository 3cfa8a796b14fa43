#pragma once

#include <scenario/random.hpp>

#include <cstdint>
#include <functional>

#include "libscenario/airport/assignment/gate_ranking.hpp"
#include "libscenario/airport/assignment/problem.hpp"

namespace scenario::assignment {

struct AnnealingRun {
    Random random;
    std::uint64_t steps{};
    double heat{};  ///< The first temperature, as a share of what the median uphill move costs.
    double wait_weight{1};
    double scatter_weight{1};
    bool from_given{true};  ///< Start from as much of the given plan as breaks no rule.
    bool wanders{};         ///< Also try moves that look hopeless, such as those that add a fault.
    /// Takes the share of the steps that is done, and gives the share of the time that is spent.
    std::function<double(double)> check_in;
};

/// The best plan that one run meets.
[[nodiscard]] Stands anneal(const Problem& problem, const GateRanking& ranking, const AnnealingRun& run);

}  // namespace scenario::assignment
