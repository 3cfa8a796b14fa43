#pragma once

#include <string>
#include <string_view>

namespace scenario {

/// With the full-width letters, digits and signs of East Asian text as ASCII, and wide or no-break spaces as blanks.
[[nodiscard]] std::string half_width(std::string_view text);

}  // namespace scenario
