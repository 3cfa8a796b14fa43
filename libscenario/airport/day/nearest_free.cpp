#include <scenario/airport.hpp>

#include <cmath>
#include <limits>
#include <utility>

#include "libscenario/airport/day/checkpoints.hpp"

namespace scenario {

GateIndex NearestFree::choose(const Simulation& simulation, const Decision& decision) {
    if (simulation.is_free(decision.gate, decision.stay)) {
        return decision.gate;
    }
    const Walks& walks = airport::direct_walks(simulation.conditions());
    GateIndex nearest = decision.gate;
    std::pair least{std::numeric_limits<double>::infinity(), 0.0};
    for (GateIndex gate = 0; gate < simulation.schedule().gates.size(); ++gate) {
        if (simulation.is_free(gate, decision.stay)) {
            // The place in the list decides where no walk tells the gates apart.
            const double metres = walks.empty() ? 0 : walks.between(decision.gate, gate);
            const std::pair away{metres, metres > 0 ? 0 : std::abs(static_cast<double>(gate) - decision.gate)};
            if (away < least) {
                least = away;
                nearest = gate;
            }
        }
    }
    return nearest;
}

}  // namespace scenario
