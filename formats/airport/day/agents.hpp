#pragma once

#include <scenario/airport.hpp>
#include <scenario/diagnostic.hpp>

#include <ostream>

namespace scenario::airport {

/// Writes everybody who is on the floor now as crowdsim's table, with the goal `exit`. It needs a concourse.
void write_agents(std::ostream& out, const Simulation& simulation, Reporter& reporter);

}  // namespace scenario::airport
