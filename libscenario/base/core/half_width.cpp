#include "libscenario/base/core/half_width.hpp"

#include <algorithm>
#include <array>

namespace scenario {
namespace {

/// The zeros of Arabic, Persian, Devanagari, Bengali and Thai. The other digits differ only in their last byte.
constexpr std::array<std::string_view, 5> zero_digits{"\u0660", "\u06F0", "\u0966", "\u09E6", "\u0E50"};

}  // namespace

std::string half_width(std::string_view text) {
    if (std::ranges::none_of(text, [](char byte) { return (byte & 0x80) != 0; })) {
        return std::string{text};
    }
    std::string narrow;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = text.substr(at);
        const auto* const zero = std::ranges::find_if(zero_digits, [&](std::string_view digit) {
            const std::size_t last = digit.size() - 1;
            return rest.size() > last && rest.starts_with(digit.substr(0, last)) &&
                   static_cast<unsigned char>(rest[last] - digit[last]) < 10;
        });
        if (zero != zero_digits.end()) {
            at += zero->size() - 1;
            narrow += static_cast<char>('0' + text[at] - zero->back());
        } else if (rest.size() >= 3 && rest >= "\uFF01" && rest.substr(0, 3) <= "\uFF5E") {
            narrow += static_cast<char>(' ' + (rest[1] & 1) * 64 + (rest[2] & 0x3F));
            at += 2;
        } else if (rest.starts_with("\u3000") || rest.starts_with("\u202F") || rest.starts_with("\u00A0")) {
            narrow += ' ';
            at += rest.starts_with('\xC2') ? 1 : 2;
        } else {
            narrow += text[at];
        }
    }
    return narrow;
}

}  // namespace scenario
