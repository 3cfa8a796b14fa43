#include "libscenario/airport/assignment/gate_ranking.hpp"

#include <algorithm>
#include <utility>

namespace scenario::assignment {

GateRanking::GateRanking(const Problem& problem)
    : m_width{problem.gates}, m_gates(problem.size() * m_width), m_ranks(m_gates.size()), m_counts(problem.size()) {
    for (StayNumber stay = 0; stay < problem.size(); ++stay) {
        Stand* const first = &m_gates[stay * m_width];
        for (Stand gate = 0; gate < problem.remote(); ++gate) {
            if (problem.allows(stay, gate)) {
                first[m_counts[stay]++] = gate;
            }
        }
        std::ranges::sort(first, first + m_counts[stay], {},
                          [&](Stand gate) { return std::pair{problem.cost(stay, gate), gate}; });
        for (Stand rank = 0; rank < m_counts[stay]; ++rank) {
            m_ranks[stay * m_width + first[rank]] = rank;
        }
    }
}

}  // namespace scenario::assignment
