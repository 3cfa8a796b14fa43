#pragma once

#include <scenario/layout.hpp>

#include <string>
#include <string_view>

// The places of a layout that people go to.

namespace scenario {

inline constexpr std::string_view seating_layer = "seating";

/// The width of a door or an exit that is only a point.
inline constexpr double usual_door_metres = 1.2;

/// It can be walked on. Its colour is in no default legend, so a picture of it reads as floor.
[[nodiscard]] inline Layer empty_seating() {
    return {.name = std::string{seating_layer}, .colour = {230, 210, 150}, .walkable = true};
}

/// The square that add_goal_point() adds.
[[nodiscard]] Polygon square_at(const Layout& layout, Point centre, double side_metres = 2);

/// Where people step on to a link and off it: a strip across it, at its lower end (0) or its upper (1).
[[nodiscard]] Polygon mouth_of(const Layout& layout, const Link& link, std::size_t end);

/// The contour, the islands, and their holes.
[[nodiscard]] std::vector<const Polygon*> floor_outlines(const Layout& level);

/// The box around the floor of all levels.
[[nodiscard]] Box extent_of(const Layout& layout);

/// How many of `count` such boxes stand in a row, in a picture that shows them all.
[[nodiscard]] int panels_across(std::size_t count, const Box& box);

/// For a picture: a layout of one level that has all levels side by side, with their names and their links as goals.
[[nodiscard]] Layout side_by_side(const Layout& layout);

/// Gives the levels the size, the scale and the place on the earth of the whole.
void share_placement(Layout& layout);

/// Throws Error for a name that is kept for gates.
void add_goal_area(Layout& layout, std::string_view name, Polygon area);

}  // namespace scenario
