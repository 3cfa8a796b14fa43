#pragma once

#include <span>
#include <string>
#include <vector>

#include "libscenario/pedestrian/layout/plan_floor.hpp"
#include "libscenario/pedestrian/layout/plan_levels.hpp"

namespace scenario::layout {

struct PlanLinks {
    std::vector<Link> links;         ///< Their ends are in the plan's metres.
    std::vector<std::string> moved;  ///< Those that had to be moved on to the floor, as a message names them.
};

/// Makes a link of each flight, and attaches it to the floors, of which none is empty. A flight that ends more than
/// `snap_metres` from its floor is added to the plan's omissions.
[[nodiscard]] PlanLinks attach_links(FloorPlan& plan, std::span<const PlanLevel> levels, std::span<PlanFloor> floors,
                                     double snap_metres);

}  // namespace scenario::layout
