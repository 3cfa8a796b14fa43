#pragma once

#include <scenario/formats/source.hpp>

#include <string>
#include <string_view>

namespace scenario {

[[nodiscard]] bool is_utf8(std::string_view text);

/// Converts text to UTF-8 from an encoding that iconv knows. Throws Error for an unknown name, and with `advice` for
/// bytes that the encoding does not have.
[[nodiscard]] Source decoded(Source source, const std::string& encoding, std::string_view advice);

}  // namespace scenario
