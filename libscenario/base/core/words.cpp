#include "libscenario/base/core/words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

namespace scenario {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
    constexpr std::string_view no_break_space = "\xC2\xA0";
    const auto blank = [](char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); };
    while (!text.empty() && (blank(text.front()) || text.starts_with(no_break_space))) {
        text.remove_prefix(blank(text.front()) ? 1 : no_break_space.size());
    }
    while (!text.empty() && (blank(text.back()) || text.ends_with(no_break_space))) {
        text.remove_suffix(blank(text.back()) ? 1 : no_break_space.size());
    }
    return text;
}

std::string lower_case(std::string_view text) {
    std::string lower{text};
    for (char& letter : lower) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return lower;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    while (true) {
        const std::size_t end = text.find_first_of(separators);
        pieces.push_back(trim(text.substr(0, end)));
        if (end == std::string_view::npos) {
            return pieces;
        }
        text.remove_prefix(end + 1);
    }
}

std::string printable(std::string_view text) {
    std::string shown{text};
    std::ranges::replace_if(shown, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
    return shown;
}

std::size_t character_start(std::string_view text, std::size_t position) {
    // A character has at most four bytes, and text in another encoding must not lead further back.
    const std::size_t earliest = position - std::min<std::size_t>(position, 3);
    while (position > earliest && position < text.size() && (text[position] & 0xC0) == 0x80) {
        --position;
    }
    return std::min(position, text.size());
}

std::string in_quotes(std::string_view text) {
    const std::size_t length = character_start(text, 60);
    return fmt::format("'{}{}'", printable(text.substr(0, length)), length < text.size() ? "..." : "");
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string listed(const std::vector<std::string>& items, std::size_t most, std::string_view conjunction) {
    std::string text;
    for (std::size_t i = 0; i < std::min(items.size(), most); ++i) {
        if (i > 0) {
            text += i + 1 == items.size() ? fmt::format(" {} ", conjunction) : ", ";
        }
        text += items[i];
    }
    return items.size() > most ? fmt::format("{} {} {} more", text, conjunction, items.size() - most) : text;
}

std::string nearest_word(std::string_view word, const std::vector<std::string>& candidates) {
    const std::string typed = lower_case(word.substr(0, 100));
    std::string nearest;
    std::size_t least = std::numeric_limits<std::size_t>::max();
    for (const auto& candidate : candidates) {
        const std::size_t distance = edit_distance(typed, lower_case(candidate));
        if (distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

}  // namespace scenario
