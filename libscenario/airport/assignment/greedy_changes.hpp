#pragma once

#include "libscenario/airport/assignment/apron.hpp"
#include "libscenario/airport/assignment/gate_ranking.hpp"

namespace scenario::assignment {

/// Spends the allowed changes on moves to free gates, the best first. Annealing alone may move the many stays that one
/// is in the way of, and then never find that moving that one would have done.
void make_greedy_changes(const Problem& problem, const GateRanking& ranking, Apron& apron);

}  // namespace scenario::assignment
