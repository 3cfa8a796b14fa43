// The one rule for a role that has no honest default: no column that could fill it may go unread.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/io/table/table.hpp"
#include "formats/io/text/escape.hpp"
#include "formats/io/text/numbers.hpp"
#include "libscenario/base/core/half_width.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace {

using Values = std::vector<std::string>;

/// Published lists have a few cells such as "ask the ward office" in any column.
bool mostly(const Values& values, bool (*fits)(std::string_view)) {
    const auto count = static_cast<std::size_t>(std::ranges::count_if(values, fits));
    return count > 0 && 2 * count >= values.size();
}

/// Takes `60`, `1,200`, `60.0` and `60人`, but no date, telephone number or code with zeros in front.
std::optional<double> count_in(std::string_view text) {
    constexpr double most = 999'999;
    std::string digits{trim(text.substr(0, text.find_first_not_of("0123456789.,' ")))};
    const std::string_view unit = trim(text.substr(digits.size()));
    const bool is_word = unit.find_first_of("0123456789%-/:") == std::string_view::npos && split(unit, " ").size() == 1;
    if (const std::size_t mark = digits.find_last_of(".,");
        mark != std::string::npos && digits.size() != mark + 4 &&
        digits.find_first_not_of('0', mark + 1) == std::string::npos) {
        digits.resize(mark);
    }
    while (digits.size() > 4 && digits.find_last_of(".,' ") == digits.size() - 4) {
        digits.erase(digits.size() - 4, 1);
    }
    const auto count = is_word && (digits == "0" || !digits.starts_with('0')) ? parse_integer(digits) : std::nullopt;
    return count && static_cast<double>(*count) <= most ? std::optional{static_cast<double>(*count)} : std::nullopt;
}

/// Ticks written as 0 and 1 are no counts, and nor are the numbers of the rows.
bool holds_counts(const Values& values) {
    std::vector<double> counts;
    for (const std::string& value : values) {
        if (const auto count = count_in(value)) {
            counts.push_back(*count);
        }
    }
    if (counts.empty() || 2 * counts.size() < values.size()) {
        return false;
    }
    std::ranges::sort(counts);
    const bool is_serial =
        std::ranges::adjacent_find(counts, [](double a, double b) { return b != a + 1; }) == counts.end() &&
        (counts.front() <= 1 || counts.size() >= 5);
    return counts.back() > 1 && !is_serial;
}

std::optional<double> decimal_in(std::string_view text) {
    std::string number{text};
    std::ranges::replace(number, ',', '.');
    return parse_number(number);
}

bool is_number(std::string_view text) {
    return decimal_in(text).has_value();
}

/// Degrees to a hundred metres or better, in any notation, or the metres of a national grid.
bool is_coordinate(std::string_view text) {
    const auto number = decimal_in(text);
    if (!number) {
        return text.find("°") != std::string_view::npos;
    }
    const std::size_t mark = text.find_first_of(".,");
    const bool is_fine = mark != std::string_view::npos && text.size() > mark + 3;
    return is_fine || (std::abs(*number) >= 1e4 && std::abs(*number) < 4e7 && !text.starts_with('0'));
}

/// Two coordinates in one cell, as in `POINT (135.0032 34.0002)` or `34.0002, 135.0032`.
bool is_position(std::string_view text) {
    const auto is_fraction = [](std::string_view word) {
        return is_coordinate(word) && word.find('.') != std::string_view::npos;
    };
    return lower_case(text).starts_with("point (") || lower_case(text).starts_with("point(") ||
           std::ranges::count_if(split(text, " ,;()[]"), is_fraction) >= 2;
}

bool holds(const Values& values, Holding holding) {
    switch (holding) {
        case Holding::counts:
            return holds_counts(values);
        case Holding::points:
            return mostly(values, is_position);
        case Holding::coordinates:
            return mostly(values, is_coordinate);
        case Holding::numbers:
            return mostly(values, is_coordinate) || mostly(values, is_number);
        case Holding::cancellations:
            break;
    }
    // An abbreviation of three letters may be the code of an airport, as CNX is.
    return std::ranges::any_of(values,
                               [](const std::string& value) { return value.size() > 3 && says_cancelled(value); });
}

}  // namespace

bool says_cancelled(std::string_view text) {
    constexpr std::array starts{"cancelled", "canceled", "flightcancel", "cancelad",  "cancellat", "annul",
                                "anulad",    "anulat",   "gestrich",     "storniert", "entfällt",  "geannuleer",
                                "inställ",   "innstilt", "aflyst",       "aflýst",    "peruttu",   "odwołan",
                                "zrušen",    "törölve",  "otkazan",      "iptal",     "İptal",     "dibatalkan",
                                "отмен",     "Отмен",    "ОТМЕН",        "ακυρ",      "Ακυρ",      "ΑΚΥΡ",
                                "欠航",      "取消",     "已取消",       "航班取消",  "결항",      "취소",
                                "ยกเลิก",     "hủy",      "ملغ",          "בוטל",      "מבוטל"};
    const std::string word = heading_key(text);
    return (std::ranges::any_of(starts, [&](const char* start) { return word.starts_with(start); }) &&
            !word.starts_with("cancellation")) ||
           is_one_of(word, {"cancel", "cnl", "cncl", "cnx", "cxl", "canx"});
}

std::vector<std::size_t> Table::unread_columns_of(Holding holding) const {
    std::vector<std::size_t> fitting;
    for (std::size_t column = 0; column < m_header.size(); ++column) {
        Values values;
        for (std::size_t row = 0; !is_read(column) && row < rows(); ++row) {
            const std::string_view cell = trim(m_cells.stored(m_rows[row], column));
            // A figure cannot be a word, and most cells of a long table are figures.
            if (!is_no_value(cell) && (holding != Holding::cancellations || cell.front() > '9' || cell.front() < '0')) {
                values.push_back(half_width(cell));
            }
        }
        if (holds(values, holding)) {
            fitting.push_back(column);
        }
    }
    return holding == Holding::coordinates && fitting.size() < 2 ? std::vector<std::size_t>{} : fitting;
}

void Table::refuse_unread(const Headings& role, Holding holding) const {
    if (peek(role) || is_ruled_out(role.front())) {
        return;
    }
    const std::vector<std::size_t> columns = unread_columns_of(holding);
    if (columns.empty()) {
        return;
    }
    std::vector<std::string> names(columns.size());
    std::ranges::transform(columns, names.begin(), [&](std::size_t column) { return in_quotes(label(column)); });
    constexpr std::array contents{"counts", "points", "coordinates", "numbers", "a word for cancelled"};
    const std::string& name = role.front();
    const bool needs_two = name == "lon" && !peek({"lat"});
    throw Error{header_location(),
                fmt::format("the table has no column {}, but {} {} {} and {} not read", in_quotes(name),
                            listed(names, 30), columns.size() == 1 ? "holds" : "hold",
                            contents.at(static_cast<std::size_t>(holding)), columns.size() == 1 ? "is" : "are"),
                m_can_rename ? fmt::format("give `column` {0}={1}{2}, or `column` {0}= if the table has none", name,
                                           columns.size() == 1 ? shell_word(label(columns.front())) : "HEADER",
                                           needs_two ? " `column` lat=HEADER" : "")
                             : fmt::format("name the column {}, or remove it", name)};
}

}  // namespace scenario
