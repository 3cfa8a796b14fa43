#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/layout.hpp>

#include <array>
#include <optional>
#include <string>
#include <string_view>

// What the parts of a layout are called.

namespace scenario {

inline constexpr std::string_view planes_layer = "planes";

/// As files spell each LinkKind and each Direction.
inline constexpr std::array<std::string_view, 3> link_kind_names{"stairs", "escalator", "walkway"};
inline constexpr std::array<std::string_view, 3> direction_names{"both", "up", "down"};

inline constexpr std::size_t most_levels = 300;

/// A level without a name is called 0.
[[nodiscard]] std::string level_name(const Layout& layout, LevelIndex level);

/// " on level 'NAME'" for a message, or nothing for a layout of one level.
[[nodiscard]] std::string on_level(const Layout& layout, LevelIndex level);

/// The number that a level's name is, if it is one.
[[nodiscard]] std::optional<double> level_number(std::string_view name);

/// By its name in any letter case, or by its number in any spelling. Throws Error at `where` if there is no such level.
[[nodiscard]] LevelIndex find_level(const Layout& layout, std::string_view name, const Location& where = {});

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
