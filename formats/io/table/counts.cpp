#include "formats/io/table/counts.hpp"

#include <algorithm>
#include <array>

#include "formats/io/table/table.hpp"
#include "formats/io/text/numbers.hpp"
#include "libscenario/base/core/half_width.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace {

/// Whether the text before a number only says that it is an estimate or a limit.
bool qualifies_count(std::string_view text) {
    return is_one_of(text, {"", "~", "≈"}) ||
           is_one_of(heading_key(text), {"about", "approx", "aprox", "ca", "circa", "env", "environ", "max", "upto",
                                         "bis", "biszu", "hasta", "до", "около", "約", "约", "最大", "약"});
}

}  // namespace

bool WrittenCount::is_of_people() const {
    constexpr std::array starts{"pers", "people", "pessoa", "pax", "osób", "osob", "kişi", "orang",
                                "jiwa", "người",  "чел",    "人",  "名",   "명",   "คน"};
    const std::string key = heading_key(unit);
    return std::ranges::any_of(starts, [&](const char* start) { return key.starts_with(start); });
}

std::optional<WrittenCount> parse_count(std::string_view cell) {
    constexpr std::int64_t most = 999'999;
    const std::string narrow = half_width(cell);
    const std::size_t start = narrow.find_first_of("0123456789");
    if (start == std::string::npos || !qualifies_count(trim(std::string_view{narrow}.substr(0, start)))) {
        return std::nullopt;
    }
    const std::string_view text = std::string_view{narrow}.substr(start);
    std::string digits{trim(text.substr(0, text.find_first_not_of("0123456789.,' ")))};
    const std::string_view unit = trim(text.substr(digits.size()));
    if (const std::size_t mark = digits.find_last_of(".,");
        mark != std::string::npos && digits.size() != mark + 4 &&
        digits.find_first_not_of('0', mark + 1) == std::string::npos) {
        digits.resize(mark);
    }
    while (digits.size() > 4 && digits.find_last_of(".,' ") == digits.size() - 4) {
        digits.erase(digits.size() - 4, 1);
    }
    const auto count = digits == "0" || !digits.starts_with('0') ? parse_integer(digits) : std::nullopt;
    if (!count || *count > most || unit.find_first_of("0123456789%-/:") != std::string_view::npos) {
        return std::nullopt;
    }
    return WrittenCount{static_cast<std::uint32_t>(*count), std::string{unit}};
}

}  // namespace scenario
