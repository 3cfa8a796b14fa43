#pragma once

#include <optional>
#include <string>
#include <string_view>

// What architects call the layers and blocks of a drawing.

namespace scenario::layout {

enum class Subject {
    unknown,
    wall,
    window,
    door,
    column,
    other,  ///< Such as furniture, dimensions or the roof.
};

[[nodiscard]] Subject subject_of(std::string_view name);

/// The number in a name such as `Level 2 walls` or `A-WALL-L02`.
[[nodiscard]] std::optional<std::string> level_in_layer(std::string_view name);

}  // namespace scenario::layout
