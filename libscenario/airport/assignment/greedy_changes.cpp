#include "libscenario/airport/assignment/greedy_changes.hpp"

#include <compare>
#include <queue>

namespace scenario::assignment {
namespace {

/// The greater gains more.
struct GreedyMove {
    int faults_saved{};
    int remote_saved{};
    double cost_saved{};
    StayNumber stay{};
    Stand gate{};

    friend auto operator<=>(const GreedyMove&, const GreedyMove&) = default;
};

/// Its gate is the present one if no move gains.
GreedyMove best_move(const Problem& problem, const GateRanking& ranking, Apron& apron, StayNumber stay) {
    const Stand present = apron.plan()[stay];
    const Score before = apron.score();
    apron.lift(stay);
    Score best = before;
    Stand chosen = present;
    for (const Stand gate : ranking.gates(stay)) {
        if (gate == present || !apron.is_free(stay, gate)) {
            continue;
        }
        Score after = apron.score();
        after += apron.placing(stay, gate);
        if (problem.beats(after, best)) {
            best = after;
            chosen = gate;
        }
    }
    apron.place(stay, present);
    return {before.faults - best.faults, problem.excess_remote(before.remote) - problem.excess_remote(best.remote),
            before.cost - best.cost, stay, chosen};
}

}  // namespace

void make_greedy_changes(const Problem& problem, const GateRanking& ranking, Apron& apron) {
    std::priority_queue<GreedyMove> moves;
    for (StayNumber stay = 0; stay < problem.size(); ++stay) {
        moves.push(best_move(problem, ranking, apron, stay));
    }
    // Earlier moves change what a later one gains, so each is judged again when its turn comes.
    while (!moves.empty() && apron.score().changes < problem.max_changes.value_or(0)) {
        const GreedyMove expected = moves.top();
        moves.pop();
        const GreedyMove move = best_move(problem, ranking, apron, expected.stay);
        if (move.gate == apron.plan()[move.stay]) {
            continue;
        }
        if (move < expected && !moves.empty() && move < moves.top()) {
            moves.push(move);
        } else {
            apron.lift(move.stay);
            apron.place(move.stay, move.gate);
        }
    }
}

}  // namespace scenario::assignment
