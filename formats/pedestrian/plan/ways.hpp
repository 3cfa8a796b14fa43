#pragma once

#include <vector>

#include "formats/pedestrian/plan/entry.hpp"

// OpenStreetMap's steps, ramps and entrances, which often leave it to what they join to say where they lead.

namespace scenario::layout {

/// Reverses the lines of a link. People still take it the same way.
void turn_round(Feature& link);

/// Joins the flights of one stair, finds the levels of each end, and puts the lower end first. A ramp between two
/// levels becomes stairs. Steps and platforms that have nothing to do with any level are left out.
void settle_ways(std::vector<Entry>& entries, Omissions& omissions);

/// Leaves out each entrance that has an indoor area all around it, since it only leads from one building to the next.
/// If all are like that, they stay. The entries are in metres.
void drop_inner_entrances(std::vector<Entry>& entries, Omissions& omissions);

}  // namespace scenario::layout
