#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>

#include <string>
#include <string_view>

namespace scenario {

/// Converts text from an encoding that iconv knows. A workbook names its own encoding, and stays as it is.
/// Throws Error for an unknown name, and for bytes that the encoding does not have.
[[nodiscard]] Source to_utf8(Source source, const std::string& encoding);

/// The text without its byte-order mark. Throws Error, with advice to set `encoding`, if it is not UTF-8.
[[nodiscard]] std::string_view utf8_text(const Source& source);

}  // namespace scenario
