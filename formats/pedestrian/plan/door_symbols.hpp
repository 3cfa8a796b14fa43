#pragma once

#include <optional>
#include <vector>

#include "formats/pedestrian/plan/entry.hpp"

// An architect draws a door as an open leaf and the arc that it swings through.

namespace scenario::layout {

/// The lengths of the leaves among the doors and walls, shortest first, in the unit that the entries have.
[[nodiscard]] std::vector<double> door_leaves(const std::vector<Entry>& entries);

/// Replaces each such symbol by a door across its doorway. The entries are in metres.
void open_door_symbols(std::vector<Entry>& entries);

}  // namespace scenario::layout
