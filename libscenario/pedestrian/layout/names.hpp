#pragma once

#include <scenario/layout.hpp>

#include <string>
#include <string_view>

// What the parts of a layout are called.

namespace scenario {

inline constexpr std::string_view planes_layer = "planes";

/// 32 hexadecimal digits that depend on the layer's name and the outline alone.
[[nodiscard]] std::string shape_id(std::string_view layer, const Polygon& outline);

/// Sorts the gates by their top edges from the bottom up, then from right to left, and calls them 1, 2, 3...
/// Top edges that are within `level_pixels` of each other count as level.
void number_gates(Layer& gates, double level_pixels = 0);

/// Gives each gate without an ID the lowest number that no other has.
void name_unnamed_gates(Layer& gates);

/// `#rrggbb`.
[[nodiscard]] std::string hex_text(Colour colour);

/// `R,G,B`, as a legend spells it.
[[nodiscard]] std::string legend_text(Colour colour);

}  // namespace scenario
