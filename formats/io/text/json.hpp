#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>

#include <nlohmann/json.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

/// An absent value is written as null.
template <typename Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
    static void to_json(ordered_json& json, const std::optional<Value>& value) {
        json = value ? ordered_json(*value) : ordered_json();
    }
};

namespace scenario {

/// Objects keep their keys in the order written.
using Json = nlohmann::ordered_json;

/// Null if `object` lacks the key, or is no object.
[[nodiscard]] const Json* find_member(const Json& object, std::string_view key);

/// A null value if there is none.
[[nodiscard]] const Json& member(const Json& object, std::string_view key);
[[nodiscard]] Json member(const Json& object, std::string_view key, const Json& fallback);

/// Throws Error for a fraction or a number out of range, which Json::get() would cut.
[[nodiscard]] std::int64_t whole_number(const Json& value);

/// What a value of the wrong type or an absent key is, in words for a message.
[[nodiscard]] std::string mismatch_text(const Json::exception& error);

/// Throws Error with the line and column of a syntax fault, and for nesting over 64 deep or a repeated key.
/// `first_line` numbers a document that is one line of a longer stream.
[[nodiscard]] Json parse_json(const Source& source, std::size_t first_line = 1);

/// What parse_json() gives, or nothing where it would throw.
[[nodiscard]] std::optional<Json> try_parse_json(std::string_view text);

/// Where a value that parse_json() read stands in its source. It scans from the start, so keep it for faults.
[[nodiscard]] Location locate_json(const Source& source, const Json::json_pointer& path);

/// Throws Error if the document's `format-version` is newer than `newest`, or malformed. An absent one counts as 1.
void check_format_version(const Json& document, int newest, const Location& where);

/// On one line, with no line end.
[[nodiscard]] std::string json_text(const Json& value);
/// The same, but a string is given as it is, with no quotes.
[[nodiscard]] std::string unquoted_text(const Json& value);

/// Indented, with a final line end.
void write_json(std::ostream& out, const Json& document);

}  // namespace scenario
