#pragma once

#include <scenario/town.hpp>

#include <vector>

namespace scenario::conversion {

/// Leaves one passable edge between any two roads, wherever both stay sound. The simulator steers for the first edge
/// that it finds, and the time that its connectivity validator takes doubles with each further one along a route.
void straighten_borders(std::vector<ModernMap::Area>& roads);

}  // namespace scenario::conversion
