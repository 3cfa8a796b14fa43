#pragma once

#include <scenario/airport.hpp>

#include <string>
#include <utility>
#include <vector>

#include "tools/gateopt/options.hpp"

namespace scenario::gateopt {

/// All that a run reads before it starts.
struct Inputs {
    Schedule schedule;  ///< With the rules of its checkpoints, of --keep and of the given plan.
    Conditions conditions;
    /// What the figures rest on, beyond what the user gave.
    std::vector<std::pair<std::string, std::string>> assumed;
};

[[nodiscard]] Inputs load_inputs(Options& options);

}  // namespace scenario::gateopt
