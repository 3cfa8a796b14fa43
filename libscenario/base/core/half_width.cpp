#include "libscenario/base/core/half_width.hpp"

#include <algorithm>

namespace scenario {

std::string half_width(std::string_view text) {
    if (std::ranges::none_of(text, [](char byte) { return (byte & 0x80) != 0; })) {
        return std::string{text};
    }
    std::string narrow;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = text.substr(at);
        if (rest.size() >= 3 && rest >= "\uFF01" && rest.substr(0, 3) <= "\uFF5E") {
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
