#include "libscenario/schedule/names.hpp"

#include <algorithm>

#include "libscenario/core/words.hpp"

namespace scenario {

std::string loose_name(std::string_view name) {
    name = trim(name);
    const std::size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
    const std::string_view rest = name.substr(digits);
    if (digits == 0 || !(rest.empty() || rest == ".0" || rest == ",0")) {
        return lower_case(name);
    }
    const std::size_t zeros = std::min(name.find_first_not_of('0'), digits - 1);
    return std::string{name.substr(zeros, digits - zeros)};
}

std::string gate_key(std::string_view name) {
    std::string narrow;
    for (std::size_t at = 0; at < name.size(); ++at) {
        // U+FF01 to U+FF5E are the full-width forms of ASCII, and U+3000 is its blank.
        const std::string_view rest = name.substr(at);
        if (rest.size() >= 3 &&
            (rest.starts_with("\xEF\xBC") || (rest.starts_with("\xEF\xBD") && (rest[2] & 0x3F) < 0x1F))) {
            narrow += static_cast<char>(' ' + (rest[1] & 1) * 64 + (rest[2] & 0x3F));
            at += 2;
        } else if (rest.starts_with("\xE3\x80\x80") || rest.starts_with("\xC2\xA0")) {
            narrow += ' ';
            at += rest.starts_with('\xC2') ? 1 : 2;
        } else {
            narrow += name[at];
        }
    }
    const std::string loose = loose_name(narrow);
    const auto is_digit = [&](std::size_t at) { return at < loose.size() && loose[at] >= '0' && loose[at] <= '9'; };
    std::string key;
    for (std::size_t at = 0; at < loose.size(); ++at) {
        const bool in_number = !key.empty() && key.back() >= '0' && key.back() <= '9';
        const bool gap = loose[at] == ' ' || loose[at] == '-' || loose[at] == '_';
        if (gap && in_number && is_digit(at + 1)) {
            key += '-';
        } else if (!gap && (loose[at] != '0' || in_number || !is_digit(at + 1))) {
            key += loose[at];
        }
    }
    return key.empty() ? loose : key;
}

}  // namespace scenario
