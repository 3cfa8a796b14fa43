#pragma once

#include <optional>
#include <vector>

#include "libscenario/pedestrian/field/data.hpp"

namespace scenario::field {

/// A cell in or near an area of a goal.
struct Seed {
    Square square;
    Cell cell{};
    Point to_goal;  ///< From the centre to the nearest point of the area, and zero inside it.
    double metres{};
    bool at_goal{};
};

/// The cells at one area of a goal, and those around them that are near enough to be given their exact distance.
[[nodiscard]] std::vector<Seed> seeds_of(const FieldData& field, GoalIndex goal, std::size_t area);

[[nodiscard]] std::optional<Point> middle_of(const FieldData& field, const Polygon& outline,
                                             const std::vector<Seed>& seeds);

/// Which of the goal's areas holds the position, if any.
[[nodiscard]] std::optional<std::size_t> area_around(const FieldData& field, GoalIndex goal, Point position);

/// The nearest point in sight on the edge of a goal, for a position at that goal.
[[nodiscard]] std::optional<Point> way_in_point(const FieldData& field, GoalIndex goal, Point position);

}  // namespace scenario::field
