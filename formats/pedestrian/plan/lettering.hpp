#pragma once

#include <vector>

#include "formats/pedestrian/plan/entry.hpp"

namespace scenario::layout {

/// Names the rooms, links, gates, doors out and goals of a drawing by the text in or beside them. Of the other text,
/// only that of a gate or a goal stays, as a point. The entries are in metres.
void name_by_lettering(std::vector<Entry>& entries, Omissions& omissions);

}  // namespace scenario::layout
