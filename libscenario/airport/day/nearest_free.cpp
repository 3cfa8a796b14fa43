#include <scenario/airport.hpp>

#include <cmath>
#include <limits>

#include "libscenario/airport/day/checkpoints.hpp"

namespace scenario {

GateIndex NearestFree::choose(const Simulation& simulation, const Decision& decision) {
    if (simulation.is_free(decision.gate, decision.stay)) {
        return decision.gate;
    }
    const Walks& walks = airport::direct_walks(simulation.conditions());
    GateIndex nearest = decision.gate;
    double least = std::numeric_limits<double>::infinity();
    for (GateIndex gate = 0; gate < simulation.schedule().gates.size(); ++gate) {
        if (simulation.is_free(gate, decision.stay)) {
            const double away = walks.empty() ? std::abs(static_cast<double>(gate) - decision.gate)
                                              : walks.between(decision.gate, gate);
            if (away < least) {
                least = away;
                nearest = gate;
            }
        }
    }
    return nearest;
}

}  // namespace scenario
