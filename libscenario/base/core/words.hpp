#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// Small helpers for names and messages.

namespace scenario {

/// Without blanks, line ends or no-break spaces at either end.
[[nodiscard]] std::string_view trim(std::string_view text);

/// ASCII letters in lower case, other bytes unchanged.
[[nodiscard]] std::string lower_case(std::string_view text);

/// The trimmed pieces between any of the separators, empty ones included.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// With each control character turned into a blank, so that users' text cannot steer a terminal.
[[nodiscard]] std::string printable(std::string_view text);

/// `position`, or the start of the UTF-8 character that it lies within. It is never past the end.
[[nodiscard]] std::size_t character_start(std::string_view text, std::size_t position);

/// A user's value for a message: in quotes, printable, and cut short if long.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// "1 gate", "2 gates".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

/// "a, b and c", or "a, b, c and 7 more" when there are more than `most`.
[[nodiscard]] std::string listed(const std::vector<std::string>& items, std::size_t most = 10,
                                 std::string_view conjunction = "and");

/// The candidate that the fewest edits turn `word` into, ignoring letter case. Empty if there are none.
[[nodiscard]] std::string nearest_word(std::string_view word, const std::vector<std::string>& candidates);

}  // namespace scenario
