#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace scenario {

/// Who sets off: everybody, or those whom the quake displaces or the hazard would reach.
enum class Who : std::uint8_t { all, needed };

struct EvacuationOptions {
    struct SetOff {
        double seconds{};
        double share{};  ///< Of the people, those who have set off by then.
    };
    /// In m/s.
    struct Speeds {
        double least{};
        double most{};
    };

    double least_reaction_seconds{30};
    double most_reaction_seconds{120};
    double storey_seconds{12};  ///< To go down one floor at 1.34 m/s. Slower people take longer.
    std::uint64_t seed{1};
    Who who{Who::all};
    /// If it is not empty, it replaces the two reaction times. It runs from a share of 0 to a share of 1.
    std::vector<SetOff> departures;
    std::optional<Speeds> speeds;  ///< The same for all ages. If it is absent, speeds depend on age and gender.
};

}  // namespace scenario
