#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/layout.hpp>

#include <map>
#include <string>
#include <vector>

#include "libscenario/base/geometry/region.hpp"

// From the features of a vector plan to a layout.

namespace scenario::layout {

enum class Kind {
    floor,
    room,  ///< Floor. If it has a door, its outline is a wall.
    obstacle,
    wall,  ///< An obstacle whose lines stay lines, even if they are closed.
    door,  ///< An opening in walls.
    seating,
    gate,
    entrance,
    exit,
    entrance_and_exit,
    goal,
};

struct Feature {
    Kind kind{};
    std::string name;
    std::string label;  ///< What messages call it.
    std::vector<Region::Piece> areas;
    std::vector<std::vector<Point>> lines;  ///< A point is a line of one.
};

/// What was left out of a plan: the labels for each reason.
using Omissions = std::map<std::string, std::vector<std::string>>;

/// In metres, with y to the north.
struct FloorPlan {
    std::vector<Feature> features;
    std::string crs;  ///< Empty for a drawing with coordinates of its own.
    Location where;
    Omissions omissions;
};

/// Joins the floors, takes the obstacles out, and keeps one connected piece. Gates, doors and goals within
/// `snap_metres` of it are moved on to it. It warns of all that is left out, and throws Error if there is no floor.
[[nodiscard]] Layout layout_of(FloorPlan plan, double snap_metres, Reporter& reporter);

}  // namespace scenario::layout
