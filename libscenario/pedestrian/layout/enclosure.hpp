#pragma once

#include "libscenario/pedestrian/layout/floor_plan.hpp"

namespace scenario::layout {

/// In metres. Where walls alone are drawn, most lines are a face of a wall, so they get no more thickness than this.
inline constexpr double thinnest_wall = 0.05;

/// Adds, on each level, the floor that the walls enclose once the gaps in the outer wall are closed. If the plan has
/// no exit, the doors in the outer wall of its ground level become entrances and exits.
void add_enclosed_floor(FloorPlan& plan, Reporter& reporter);

}  // namespace scenario::layout
