#pragma once

#include <string>
#include <string_view>

namespace scenario {

/// With full-width letters and signs, and the digits of other scripts, as ASCII. Wide or no-break spaces become blanks.
[[nodiscard]] std::string half_width(std::string_view text);

}  // namespace scenario
