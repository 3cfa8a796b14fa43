#pragma once

#include <scenario/random.hpp>

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "libscenario/assignment/problem.hpp"

namespace scenario::assignment {

/// Each stay's gates in order of cost, so that a move can try one that costs about the same as the present one.
class GateRanking {
public:
    explicit GateRanking(const Problem& problem);

    [[nodiscard]] std::span<const Stand> gates(StayNumber stay) const {
        return {&m_gates[stay * m_width], m_counts[stay]};
    }
    [[nodiscard]] std::size_t rank(StayNumber stay, Stand gate) const { return m_ranks[stay * m_width + gate]; }

private:
    std::size_t m_width;
    std::vector<Stand> m_gates;
    std::vector<Stand> m_ranks;
    std::vector<Stand> m_counts;
};

struct AnnealingRun {
    Random random;
    std::uint64_t steps{};
    double heat{};  ///< The first temperature, as a share of what the median uphill move costs.
    double wait_weight{1};
    double scatter_weight{1};
    bool from_given{true};  ///< Start from as much of the given plan as breaks no rule.
    /// Takes the share of the steps that is done, and gives the share of the time that is spent.
    std::function<double(double)> check_in;
};

/// The best plan that one run meets.
[[nodiscard]] Stands anneal(const Problem& problem, const GateRanking& ranking, const AnnealingRun& run);

}  // namespace scenario::assignment
