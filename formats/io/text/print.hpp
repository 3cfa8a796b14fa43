#pragma once

#include <fmt/core.h>

#include <ostream>
#include <utility>

namespace scenario {

/// Formats into a stream. fmt::format() calls fmt's library, while fmt::format_to() would compile the whole
/// formatter again in each file that calls it.
template <typename... Values>
void print(std::ostream& out, fmt::format_string<Values...> format, Values&&... values) {
    out << fmt::format(format, std::forward<Values>(values)...);
}

}  // namespace scenario
