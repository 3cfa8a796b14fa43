#pragma once

#include <scenario/layout.hpp>

#include "formats/io/text/json.hpp"

// For the formats that hold a layout within them.

namespace scenario {

/// A layout of one level is written as version 1.
inline constexpr int layout_format_version = 2;

[[nodiscard]] Json layout_to_json(const Layout& layout);

/// As read_layout(), but a fault is reported at `where`, and unknown keys are passed over in silence.
[[nodiscard]] Layout layout_from_json(const Json& document, const Location& where);

}  // namespace scenario
