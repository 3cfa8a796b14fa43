#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace scenario {

/// A finite number such as `-3`, `+.5` or `5e-1`, with blanks around it or none. `nan` and `inf` are not numbers.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// Digits with an optional sign, that fit 64 bits.
[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view text);

}  // namespace scenario
