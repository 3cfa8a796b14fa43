#pragma once

#include <string>
#include <string_view>

// Users' text stays text in whatever we write.

namespace scenario {

/// Any text in a CSV file: with_formula_guard(), and quoted if it needs to be.
[[nodiscard]] std::string csv_cell(std::string_view text, char separator = ',');

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
[[nodiscard]] std::string with_formula_guard(std::string_view text);
/// Gives back exactly what with_formula_guard() was given.
[[nodiscard]] std::string_view without_formula_guard(std::string_view cell);

/// Only what XML allows anywhere: controls become blanks, and bytes that are not UTF-8 are dropped.
[[nodiscard]] std::string xml_characters(std::string_view text);

/// For the text and the quoted attributes of XML, SVG and HTML.
[[nodiscard]] std::string xml_text(std::string_view text);

/// One word of a POSIX shell command.
[[nodiscard]] std::string shell_word(std::string_view text);

}  // namespace scenario
