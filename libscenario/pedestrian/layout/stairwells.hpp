#pragma once

#include "libscenario/pedestrian/layout/floor_plan.hpp"

namespace scenario::layout {

/// Some plans draw a stair or an escalator as an area on each level. This makes each area floor, and a link of where it
/// overlaps one on the next level up. An area that a link's line ends in is only floor.
void join_stairwells(FloorPlan& plan);

}  // namespace scenario::layout
