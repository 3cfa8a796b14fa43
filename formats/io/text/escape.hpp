#pragma once

#include <string>
#include <string_view>

// Users' text stays text in whatever we write.

namespace scenario {

/// A cell that a tool passes through: quoted if it needs to be, and otherwise as it was.
[[nodiscard]] std::string csv_cell(std::string_view text, char separator = ',');

/// A cell of one of our reports: text that a spreadsheet would run as a formula gets an apostrophe first.
[[nodiscard]] std::string csv_report_cell(std::string_view text);

/// Only what XML allows anywhere: controls become blanks, and bytes that are not UTF-8 are dropped.
[[nodiscard]] std::string xml_characters(std::string_view text);

/// For the text and the quoted attributes of XML, SVG and HTML.
[[nodiscard]] std::string xml_text(std::string_view text);

/// One word of a POSIX shell command.
[[nodiscard]] std::string shell_word(std::string_view text);

}  // namespace scenario
