// The one rule for a role that has no honest default: no column that could fill it may go unread.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_set>

#include "formats/io/table/counts.hpp"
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

/// Ticks written as 0 and 1 are no counts, and nor are the numbers of the rows.
bool holds_counts(const Values& values) {
    std::vector<double> counts;
    for (const std::string& value : values) {
        // More than one word after a number is an address.
        if (const auto count = parse_count(value);
            count && (count->unit.find(' ') == std::string::npos || count->is_of_people())) {
            counts.push_back(count->number);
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

/// How many of the text's numbers have three decimals or more, as degrees do that are good to a hundred metres.
int fine_numbers(std::string_view text) {
    constexpr std::string_view digits = "0123456789";
    const auto take_digits = [&] {
        const std::size_t count = std::min(text.find_first_not_of(digits), text.size());
        text.remove_prefix(count);
        return count;
    };
    int found = 0;
    while (!text.empty()) {
        const bool has_mark = take_digits() > 0 && text.find_first_of(".,") == 0;
        text.remove_prefix(text.empty() ? 0 : 1);
        found += has_mark && take_digits() >= 3 ? 1 : 0;
    }
    return found;
}

/// Degrees in any notation, such as `135.0032E`, or the metres of a national grid.
bool is_coordinate(std::string_view text) {
    const double size = std::abs(decimal_in(text).value_or(0));
    return fine_numbers(text) == 1 || text.find("°") != std::string_view::npos ||
           (size >= 1e4 && size < 4e7 && !text.starts_with('0'));
}

/// Two coordinates in one cell, as in `POINT (135 34)`, `34.0002/135.0032` or `34°0'1"N 135°0'11"E`.
bool is_position(std::string_view text) {
    const auto is_fraction = [](std::string_view word) {
        return is_coordinate(word) && word.find('.') != std::string_view::npos;
    };
    return lower_case(text).starts_with("point (") || lower_case(text).starts_with("point(") ||
           fine_numbers(text) >= 2 || text.find("°") != text.rfind("°") ||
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
    static constexpr auto stems = std::to_array<std::string_view>(
        {"cancelled",  "canceled", "cancelad", "cancel·l",  "cancellat", "gecancel",   "kanseller", "annul",
         "anulad",     "anulat",   "anulow",   "supprimé",  "gestrich",  "storniert",  "entfällt",  "ausgefallen",
         "geannuleer", "inställ",  "innstilt", "aflyst",    "aflýst",    "peruttu",    "tühistat",  "atcelt",
         "atšaukt",    "odwołan",  "zrušen",   "odpovedan", "törölve",   "otkazan",    "iptal",     "dibatalkan",
         "отмен",      "скасован", "ακυρ",     "欠航",      "運休",      "キャンセル", "取消",      "停飞",
         "停飛",       "결항",     "취소",     "ยกเลิก",     "hủy",       "huỷ",        "रद्द",       "ملغ",
         "ألغي",       "أُلغي",     "لغو",      "בוטל",      "מבוטל"});
    constexpr std::size_t most_words = 4;
    const auto starts_so = [](std::string_view key) {
        return !key.starts_with("cancellation") &&
               std::ranges::any_of(stems, [&](std::string_view stem) { return key.starts_with(stem); });
    };
    const std::string key = heading_key(text);
    if (starts_so(key) || key.starts_with("flightcancel") ||
        is_one_of(key, {"cancel", "cnl", "cncl", "cnx", "cxl", "canx", "batal"})) {
        return true;
    }
    // The word may also end a short phrase, as in `Vol annulé (météo)` or `航班已取消`.
    const std::string_view phrase = trim(text.substr(0, text.find_first_of("(,;")));
    const std::vector<std::string_view> words = split(phrase, " _");
    const std::string last = heading_key(words.back());
    return words.size() <= most_words &&
           (starts_so(last) ||
            std::ranges::any_of(stems, [&](std::string_view stem) { return last.ends_with(stem); })) &&
           std::ranges::none_of(split(phrase, " _-"), [](std::string_view word) {
               return is_one_of(heading_key(word), {"not", "no", "non", "não", "nicht", "niet", "nie", "не"});
           });
}

std::vector<std::size_t> Table::unread_columns_of(Holding holding) const {
    std::vector<std::size_t> fitting;
    for (std::size_t column = 0; column < m_header.size(); ++column) {
        std::unordered_set<std::string_view> seen;
        Values values;
        for (std::size_t row = 0; !is_read(column) && row < rows(); ++row) {
            const std::string_view cell = trim(m_cells.stored(m_rows[row], column));
            // One word for cancelled is enough, and most cells of a long table are figures or repeats.
            if (!is_no_value(cell) && (holding != Holding::cancellations ||
                                       ((cell.front() > '9' || cell.front() < '0') && seen.insert(cell).second))) {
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
    if (columns.empty() && holding == Holding::cancellations && !is_ruled_out("cancelled")) {
        for (const std::size_t column : unread_columns()) {
            const auto says_yes = [&](std::size_t row) { return parse_yes_no(trim(m_cells.at(row, column))) == true; };
            if (says_cancelled(heading(column)) && std::ranges::any_of(m_rows, says_yes)) {
                throw Error{header_location(),
                            fmt::format("{} could mark cancelled flights, and is not read", in_quotes(label(column))),
                            fmt::format("give `column` cancelled={}, or `column` cancelled= if it does not",
                                        shell_word(label(column)))};
            }
        }
    }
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
