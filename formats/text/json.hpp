#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>

#include <nlohmann/json.hpp>

#include <cstddef>
#include <ostream>
#include <string>

namespace scenario {

/// Objects keep their keys in the order written.
using Json = nlohmann::ordered_json;

/// Throws Error with the line and column of a syntax fault, and for nesting over 64 deep or a repeated key.
/// `first_line` numbers a document that is one line of a longer stream.
[[nodiscard]] Json parse_json(const Source& source, std::size_t first_line = 1);

/// Where a value that parse_json() read stands in its source. It scans from the start, so keep it for faults.
[[nodiscard]] Location locate_json(const Source& source, const Json::json_pointer& pointer);

/// Throws Error if the document's `format-version` is newer than `newest`, or malformed. An absent one counts as 1.
void check_format_version(const Json& document, int newest, const Location& where);

/// On one line, with no line end.
[[nodiscard]] std::string json_text(const Json& value);

/// Indented, with a final line end.
void write_json(std::ostream& out, const Json& document);

}  // namespace scenario
