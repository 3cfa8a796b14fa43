#pragma once

#include <scenario/population.hpp>

#include <optional>
#include <string_view>
#include <vector>

// The syntax of mapdata.txt. Every view points into the text that was parsed, so a fault can be underlined.

namespace scenario::census {

struct Token {
    enum class Kind { word, value };

    Kind kind{};
    std::string_view text;
};

/// The keys and values of one line, without what divides them. Anything that starts with a letter is a word.
[[nodiscard]] std::vector<Token> parse_tokens(std::string_view line);

/// A rule as typed, before its fields are checked.
struct RuleText {
    std::string_view start;
    std::string_view end;
    std::string_view target;  ///< `place` and `names` together.
    std::string_view place;
    std::vector<std::string_view> names;
    std::string_view gender;
    std::string_view min_age;
    std::string_view max_age;
    std::string_view ratio;

    /// If the line is no rule: what should have come, and the text found there.
    std::string_view expected;
    std::string_view found;
};

[[nodiscard]] RuleText parse_rule(std::string_view line);

/// `H:MM`, from 0:00 to 24:00. Seconds are accepted if they are `:00`.
[[nodiscard]] std::optional<TimeOfDay> parse_time(std::string_view text);

/// An ID in a map's source data, such as `way/123`.
[[nodiscard]] bool is_source_id(std::string_view text);

[[nodiscard]] bool is_digits(std::string_view text);

/// Whether it reads as a whole number whose thousands `mark` divides, such as `14.000`.
[[nodiscard]] bool is_grouped(std::string_view text, char mark);

/// The years from `first` to `last`; no `last` means "and over".
struct AgeBand {
    unsigned first{};
    std::optional<unsigned> last;
};

/// A census's label, such as `0-4`, `20`, `85+`, `under 5` or `5 to 9 years`.
[[nodiscard]] std::optional<AgeBand> parse_age_band(std::string_view text);

}  // namespace scenario::census
