#pragma once

#include <optional>
#include <vector>

#include "formats/pedestrian/plan/entry.hpp"

// The conventions of CAD drawings, in the order that they are applied.

namespace scenario::layout {

inline constexpr std::string_view metres_assumed =
    "its coordinates are assumed to be metres; `scale` or `crs` changes that";

/// In a drawing with no floor, finds the walls, doors and columns by the names of their layers and blocks. Then it
/// drops all that has no kind, except text.
void guess_kinds(std::vector<Entry>& entries, bool may_guess_walls, const Location& where, Reporter& reporter);

/// The metres in one unit: what the header states, unless no building or door would have that size.
/// `size` is the longer side of the building, in units.
[[nodiscard]] double drawing_unit(const std::vector<Entry>& entries, std::optional<double> stated, double size,
                                  const Location& where, Reporter& reporter);

/// Turns elevations into levels, wide lines into areas, text into names and door symbols into doors. The points are in
/// metres, and heights and widths in units.
void interpret_drawing(std::vector<Entry>& entries, double unit, FloorPlan& plan);

}  // namespace scenario::layout
