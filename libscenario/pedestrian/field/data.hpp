#pragma once

#include <scenario/field.hpp>

#include <cstdint>
#include <optional>
#include <vector>

#include "libscenario/pedestrian/field/grid.hpp"
#include "libscenario/pedestrian/field/walls.hpp"

namespace scenario::field {

/// What is known of one area of a goal besides its outline.
struct Area {
    Box box;
    bool thin{};  ///< One step can cross it.
    std::optional<Point> middle;
};

}  // namespace scenario::field

namespace scenario::detail {

struct SummaryData {
    Layout layout;
    FieldOptions options;
    std::vector<Goal> goals;
    std::size_t named_goals{};
    std::vector<Doorway> exits;
    std::vector<std::optional<double>> distances;  ///< A row for each named goal walked from.
};

struct FieldData : SummaryData {
    field::Walls walls;
    Grid grid;
    /// From each centre to the nearest wall in `clearance_unit_metres`, rounded down but at least 1. A cell with 0 is
    /// stranded in a nook, and steers nobody.
    std::vector<std::uint8_t> clearances;
    std::vector<std::vector<field::Area>> areas;  ///< By goal.
    std::vector<std::vector<std::uint8_t>>
        headings;                      ///< By goal, the code of each cell's Heading. Empty if on another level.
    std::vector<std::uint8_t> no_way;  ///< Stands in for the empty ones.
};

}  // namespace scenario::detail

namespace scenario::field {

using detail::FieldData;
using detail::SummaryData;

/// With no middle yet.
[[nodiscard]] Area describe_area(const Polygon& outline);

/// The square of Field::cell_at().
[[nodiscard]] std::optional<Square> steering_square(const FieldData& field, Point position);

/// The length of Field::path().
[[nodiscard]] std::optional<double> walked_metres(const FieldData& field, Point from, GoalIndex to);

// A heading's code is 61 times its quadrant, plus the share of y in |x| + |y| in steps of 1/60.
inline constexpr int steps_in_quadrant = 60;

[[nodiscard]] inline std::uint8_t heading_code(bool leftward, bool upward, float share_of_y) {
    const int quadrant = static_cast<int>(leftward) + 2 * static_cast<int>(upward);
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): the share is never negative, and std::lround is a call.
    return quadrant * (steps_in_quadrant + 1) + static_cast<int>(share_of_y * steps_in_quadrant + 0.5F);
}

/// Four more codes say to step straight to a diagonal neighbour, past two cells that need not be any nearer the goal.
[[nodiscard]] inline std::uint8_t diagonal_code(bool leftward, bool upward) {
    return 4 * (steps_in_quadrant + 1) + static_cast<int>(leftward) + 2 * static_cast<int>(upward);
}

}  // namespace scenario::field
