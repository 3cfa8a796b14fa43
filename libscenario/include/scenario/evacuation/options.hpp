#pragma once

#include <cstdint>

namespace scenario {

/// Who sets off: everybody, or those whom the quake displaces.
enum class Who : std::uint8_t { all, needed };

struct EvacuationOptions {
    double least_reaction_seconds{30};
    double most_reaction_seconds{120};
    double storey_seconds{12};  ///< To go down one floor at 1.34 m/s. Slower people take longer.
    std::uint64_t seed{1};
    Who who{Who::all};
};

}  // namespace scenario
