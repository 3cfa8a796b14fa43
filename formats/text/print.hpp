#pragma once

#include <fmt/format.h>

#include <ostream>
#include <utility>

namespace scenario {

/// Formats straight into a stream.
template <typename... Values>
void print(std::ostream& out, fmt::format_string<Values...> format, Values&&... values) {
    fmt::memory_buffer text;
    fmt::format_to(std::back_inserter(text), format, std::forward<Values>(values)...);
    out.write(text.data(), static_cast<std::streamsize>(text.size()));
}

}  // namespace scenario
