#pragma once

#include <scenario/layout.hpp>

#include <string>
#include <string_view>

// The places of a layout that people go to.

namespace scenario {

inline constexpr std::string_view seating_layer = "seating";

/// It can be walked on. Its colour is in no default legend, so a picture of it reads as floor.
[[nodiscard]] inline Layer empty_seating() {
    return {.name = std::string{seating_layer}, .colour = {230, 210, 150}, .walkable = true};
}

/// The square that add_goal_point() adds.
[[nodiscard]] Polygon square_at(const Layout& layout, Point centre);

/// Throws Error for a name that is kept for gates.
void add_goal_area(Layout& layout, std::string_view name, Polygon area);

}  // namespace scenario
