// The labels that statistics offices give to bands of age. Each word is turned into a sign, and the row of signs and
// numbers then says which kind of band it is.

#include <algorithm>
#include <array>

#include "formats/town/census/grammar.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::census {
namespace {

struct AgeWords {
    std::string_view sign;
    std::string_view words;  ///< Divided by blanks.
};

constexpr std::array<AgeWords, 6> age_words{{
    {"",
     "age ages aged years year yrs yr y old of than from the de von im alter jahre jahren jahr an ans año años anni "
     "anos jaar år 歳 才 岁 歲 세 . _ * ( ) ' \u3000"},
    {"-", "- – — − ‐ ‑ － ~ 〜 ～ .. to through bis à a tot"},
    {"&", "and or & , und oder et ou o e en"},
    {"+", "+ ＋ plus over older above more up ge >= ≥ mehr älter más mas più mais ouder 以上 이상"},
    {"<", "< under below less younger lt unter moins menos 未満 미만"},
    {"=", "<= ≤ le 以下"},
}};

struct AgeLabel {
    std::string signs;  ///< With `#` for each number.
    std::vector<unsigned> numbers;
};

/// Takes a digit, of ordinary or full width, from the front of the text.
std::optional<unsigned> take_digit(std::string_view& text) {
    const bool is_wide = text.size() >= 3 && text.starts_with("\xEF\xBC");
    const unsigned value =
        text.empty() ? 10 : static_cast<unsigned char>(text[is_wide ? 2 : 0]) - (is_wide ? 0x90U : '0');
    if (value > 9) {
        return std::nullopt;
    }
    text.remove_prefix(is_wide ? 3 : 1);
    return value;
}

/// Absent if the text has a word that says nothing of ages.
std::optional<AgeLabel> read_age_label(std::string_view text) {
    static const std::vector<AgeWords> each_word = [] {
        std::vector<AgeWords> all;
        for (const auto& [sign, words] : age_words) {
            for (const std::string_view word : split(words, " ")) {
                all.push_back({sign, word});
            }
        }
        return all;
    }();
    AgeLabel label;
    for (text = trim(text); !text.empty(); text = trim(text)) {
        if (auto digit = take_digit(text)) {
            label.signs += '#';
            for (unsigned& number = label.numbers.emplace_back(); digit; digit = take_digit(text)) {
                number = std::min(10 * number + *digit, 1000U);
            }
            continue;
        }
        AgeWords longest;
        for (const AgeWords& entry : each_word) {
            longest = entry.words.size() > longest.words.size() && text.starts_with(entry.words) ? entry : longest;
        }
        if (longest.words.empty()) {
            return std::nullopt;
        }
        label.signs += longest.sign;
        text.remove_prefix(longest.words.size());
    }
    return label;
}

}  // namespace

std::optional<AgeBand> parse_age_band(std::string_view text) {
    constexpr std::size_t longest_label = 80;
    const auto label = text.size() > longest_label ? std::nullopt : read_age_label(lower_case(text));
    constexpr unsigned longest_life = 130;  // A band that starts later is a code, such as 999 for not stated.
    if (!label || label->numbers.empty() || std::ranges::max(label->numbers) > 999 ||
        label->numbers.front() > longest_life) {
        return std::nullopt;
    }
    const unsigned first = label->numbers.front();
    const unsigned last = label->numbers.back();
    const auto is = [&](std::initializer_list<std::string_view> forms) {
        return std::ranges::count(forms, label->signs) > 0;
    };
    if (is({"#"}) || (is({"#-#"}) && first <= last) || (is({"#&#"}) && last == first + 1)) {
        return AgeBand{first, last};
    }
    if (is({"#-<#", "#&<#", "#+#<"}) && first < last) {
        return AgeBand{first, last - 1};
    }
    if (is({"#+", "#&+", "#-", "+#"})) {
        return AgeBand{first, {}};
    }
    if (is({"<#", "#<"}) && last > 0) {
        return AgeBand{0, last - 1};
    }
    if (is({"#&<", "=#", "#=", "+-#"})) {
        return AgeBand{0, last};
    }
    return std::nullopt;
}

}  // namespace scenario::census
