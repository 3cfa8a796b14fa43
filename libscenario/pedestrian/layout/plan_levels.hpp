#pragma once

#include <map>
#include <optional>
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

/// How many storeys above the ground each name is, such as -1 for B1. Absent unless all tell it, and no two alike.
[[nodiscard]] std::optional<std::map<std::string, double>> storey_numbers(const std::vector<std::string>& names);

/// The levels that have a floor, from the lowest up, and at least one. A plan that draws one floor for all its levels
/// has one, and its features then lose their levels. Throws Error for too many.
[[nodiscard]] std::vector<PlanLevel> settle_levels(FloorPlan& plan, Reporter& reporter);

}  // namespace scenario::layout
