#pragma once

#include <string>
#include <vector>

#include "libscenario/pedestrian/layout/floor_plan.hpp"

namespace scenario::layout {

/// Where a plan says nothing else, levels are this many metres apart.
inline constexpr double usual_rise = 3.5;

struct PlanLevel {
    std::string name;
    double elevation{};
    bool elevation_assumed{};
};

/// The levels that have a floor, from the lowest up, and at least one. A plan that draws one floor for all its levels
/// has one, and its features then lose their levels. Throws Error for too many.
[[nodiscard]] std::vector<PlanLevel> settle_levels(FloorPlan& plan, Reporter& reporter);

}  // namespace scenario::layout
