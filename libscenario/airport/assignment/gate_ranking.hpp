#pragma once

#include <span>
#include <vector>

#include "libscenario/airport/assignment/problem.hpp"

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

}  // namespace scenario::assignment
