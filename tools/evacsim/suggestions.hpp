#pragma once

#include "formats/town/evacuation/study.hpp"
#include "tools/evacsim/inputs.hpp"

namespace scenario::evacsim {

/// Chooses new shelters on the run's own replications and scores them on others.
/// Of a damage table with several quakes, the first half are for the choice and the rest for the score.
[[nodiscard]] evacuation::Suggestions suggest(const Options& options, const Inputs& inputs);

}  // namespace scenario::evacsim
