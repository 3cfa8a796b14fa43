#pragma once

#include <fmt/format.h>

#include <ostream>

namespace scenario {

/// Formats straight into a stream.
template <typename... Values>
void print(std::ostream& out, fmt::format_string<Values...> format, Values&&... values) {
    fmt::memory_buffer text;
    fmt::vformat_to(std::back_inserter(text), format, fmt::make_format_args(values...));
    out.write(text.data(), static_cast<std::streamsize>(text.size()));
}

}  // namespace scenario
