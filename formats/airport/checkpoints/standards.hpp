#pragma once

#include <scenario/checkpoints.hpp>
#include <scenario/formats/source.hpp>

#include <vector>

#include "libscenario/airport/checkpoints/service.hpp"

namespace scenario::airport {

/// The table of checkpoints(5). It warns of a kind that fits none of the checkpoints, and throws Error for bad input.
[[nodiscard]] std::vector<Standard> read_standards(const Source& source, const std::vector<Checkpoint>& checkpoints,
                                                   Reporter& reporter);

}  // namespace scenario::airport
