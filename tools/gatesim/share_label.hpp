#pragma once

#include "formats/airport/shares.hpp"
#include "tools/gatesim/inputs.hpp"
#include "tools/gatesim/options.hpp"

namespace scenario::gatesim {

/// It digests what was read, not how it was named, so files may lie elsewhere on another machine.
[[nodiscard]] ShareLabel label_share(const Options& options, const Inputs& inputs);

}  // namespace scenario::gatesim
