#include "libscenario/airport/schedule/names.hpp"

#include <algorithm>

#include "libscenario/base/core/half_width.hpp"
#include "libscenario/base/core/words.hpp"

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
    const std::string loose = loose_name(half_width(name));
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
    // The word `gate`, a number's sign, a spreadsheet's apostrophe and a footnote's star are no part of a name.
    if (key.find_first_of("0123456789") != std::string::npos) {
        key.erase(0, key.find_first_not_of("#'", key.starts_with("gate") ? 4 : 0));
        key.erase(key.find_last_not_of('*') + 1);
    }
    return key.empty() ? loose : key;
}

std::string gate_letters(std::string_view name) {
    const std::string key = gate_key(name);
    return key.substr(0, key.find_first_of("0123456789"));
}

}  // namespace scenario
