#include "formats/airport/schedule/times.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "formats/io/text/numbers.hpp"
#include "libscenario/base/core/half_width.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace {

constexpr std::array<std::string_view, 12> month_names{"january",   "february", "march",    "april",
                                                       "may",       "june",     "july",     "august",
                                                       "september", "october",  "november", "december"};
constexpr std::array<std::string_view, 7> weekday_names{"monday", "tuesday",  "wednesday", "thursday",
                                                        "friday", "saturday", "sunday"};
constexpr std::string_view digit_characters = "0123456789";

/// Takes the pieces of a lower-case date or time off the front of a text.
class StampScanner {
public:
    struct Digits {
        int value{};
        std::size_t count{};
    };

    explicit StampScanner(std::string_view text) : m_rest{text} {}

    [[nodiscard]] bool done() const { return m_rest.empty(); }

    bool take(std::string_view word) {
        const bool found = m_rest.starts_with(word);
        m_rest.remove_prefix(found ? word.size() : 0);
        return found;
    }

    void skip(std::string_view characters) {
        m_rest.remove_prefix(std::min(m_rest.find_first_not_of(characters), m_rest.size()));
    }

    /// A count of 0 means that there are none.
    Digits digits(std::size_t most) {
        Digits found{0, std::min({m_rest.find_first_not_of(digit_characters), m_rest.size(), most})};
        for (const char digit : m_rest.substr(0, found.count)) {
            found.value = found.value * 10 + (digit - '0');
        }
        m_rest.remove_prefix(found.count);
        return found;
    }

    /// Which of the names, counted from 1, comes next, whole or cut to three letters or more. 0 if none does.
    template <typename Names>
    int name(const Names& names) {
        const std::string_view word = m_rest.substr(0, m_rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
        const auto found = std::ranges::find_if(names, [&](std::string_view full) { return full.starts_with(word); });
        if (word.size() < 3 || found == names.end()) {
            return 0;
        }
        m_rest.remove_prefix(word.size());
        return static_cast<int>(found - names.begin()) + 1;
    }

    /// Whether a time of day comes next, and so no more of a date.
    [[nodiscard]] bool at_clock() const {
        const std::size_t end = m_rest.find_first_not_of(digit_characters);
        return end != std::string_view::npos && (m_rest[end] == ':' || m_rest[end] == 'h');
    }

    [[nodiscard]] bool at_digits(std::size_t count) const {
        return std::min(m_rest.find_first_not_of(digit_characters), m_rest.size()) == count;
    }

private:
    std::string_view m_rest;
};

int full_year(int year) {
    constexpr int first_of_last_century = 70;
    return year >= 100 ? year : year + (year < first_of_last_century ? 2000 : 1900);
}

bool scan_date(StampScanner& scanner, Stamp& stamp) {
    if (scanner.name(weekday_names) > 0) {
        scanner.skip(" ,.");
    }
    std::array<StampScanner::Digits, 3> parts;
    std::optional<std::size_t> named_month;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        scanner.skip(index > 0 ? " ,./-" : "");
        if (const int month = named_month ? 0 : scanner.name(month_names); month > 0) {
            parts[index] = {month, 1};
            named_month = index;
            continue;
        }
        parts[index] = scanner.at_clock() ? StampScanner::Digits{} : scanner.digits(8);
        if (index == 0 && parts[0].count == 8) {
            stamp = {Stamp::Date::known, {parts[0].value / 10000, parts[0].value / 100 % 100, parts[0].value % 100}};
            return true;
        }
        if (parts[index].count == 0 || parts[index].count == 3 || parts[index].count > 4) {
            return false;
        }
        std::ranges::any_of(std::array{"st", "nd", "rd", "th"}, [&](const char* end) { return scanner.take(end); });
    }
    const auto [first, second, third] = std::array{parts[0].value, parts[1].value, parts[2].value};
    if (parts[0].count == 4) {
        stamp = {Stamp::Date::known, {first, second, third}};
    } else if (named_month == 1 && parts[2].count <= 2) {
        stamp = {Stamp::Date::named, {first, second, third}};
    } else if (named_month) {
        stamp = {Stamp::Date::known,
                 {full_year(third), *named_month == 0 ? first : second, *named_month == 0 ? second : first}};
    } else {
        stamp = {Stamp::Date::numbers, {first, second, third}};
    }
    return named_month != 2;
}

/// `Z`, `+02:00` and the like, or a timetable's `+1` for the next day.
bool scan_zone(StampScanner& scanner, Stamp& stamp) {
    scanner.skip(" ");
    if (scanner.take("z") || scanner.take("utc") || scanner.take("gmt")) {
        stamp.utc_offset = 0;
    }
    const bool ahead = scanner.take("+");
    if (!ahead && !scanner.take("-")) {
        return true;
    }
    const auto hours = scanner.digits(2);
    if (hours.count == 1 && ahead && scanner.done() && !stamp.utc_offset) {
        *stamp.clock += hours.value * minutes_per_day;
        return true;
    }
    scanner.take(":");
    const int minutes = scanner.digits(2).value;
    stamp.utc_offset = (ahead ? 1 : -1) * (hours.value * 60 + minutes);
    // Without a date, 9:00-10:00 is a span of time.
    return hours.count > 0 && hours.value <= 14 && minutes < 60 && (ahead || stamp.date != Stamp::Date::none);
}

/// `compact` allows ISO 8601's 083000.
bool scan_clock(StampScanner& scanner, Stamp& stamp, bool compact) {
    compact = compact && !scanner.at_clock();
    auto hours = scanner.digits(compact ? 2 : 6);
    const bool has_minutes = compact || scanner.take(":") || scanner.take("h");
    const auto minutes = scanner.digits(2);
    double seconds = 0;
    if (scanner.take(":") || compact) {
        const auto whole = scanner.digits(2);
        seconds = whole.value;
        if (whole.count == 0 && !compact) {
            return false;
        }
        if (scanner.take(".") || scanner.take(",")) {
            const auto fraction = scanner.digits(6);
            seconds += fraction.value / std::pow(10.0, static_cast<double>(fraction.count));
            scanner.skip(digit_characters);
        }
    }
    scanner.skip(" ");
    const bool morning = scanner.take("am") || scanner.take("a.m.") || scanner.take("a. m.");
    const bool afternoon = !morning && (scanner.take("pm") || scanner.take("p.m.") || scanner.take("p. m."));
    if (hours.count == 0 || (has_minutes ? minutes.count == 0 : !morning && !afternoon) || minutes.value > 59 ||
        seconds >= 60 || ((morning || afternoon) && hours.value > 12)) {
        return false;
    }
    if (morning || afternoon) {
        hours.value = hours.value % 12 + (afternoon ? 12 : 0);
    }
    stamp.has_am_or_pm = morning || afternoon;
    stamp.clock = ((hours.value * 60.0 + minutes.value) * 60 + seconds) / 60;
    return scan_zone(scanner, stamp);
}

constexpr double serial_of_1970 = 25569;

/// Spreadsheets count days from 1899-12-30. A short decimal such as 8.30 may be hours, so it is not taken for days.
std::optional<Stamp> stamp_of_serial(double days, std::size_t decimals, bool from_workbook) {
    constexpr double serial_of_2100 = 73051;
    const Minutes minutes = std::round(days * minutes_per_day * 60) / 60;
    if (days >= serial_of_1970 && days < serial_of_2100) {
        const double day = std::floor(minutes / minutes_per_day);
        const std::chrono::year_month_day date{
            std::chrono::sys_days{std::chrono::days{static_cast<int>(day - serial_of_1970)}}};
        return Stamp{Stamp::Date::known,
                     {static_cast<int>(date.year()), static_cast<int>(static_cast<unsigned>(date.month())),
                      static_cast<int>(static_cast<unsigned>(date.day()))},
                     std::round((minutes - day * minutes_per_day) * 60) / 60};
    }
    const bool exact_share = days < 1 && (from_workbook || decimals > 2 || days * 4 == std::floor(days * 4));
    if (days >= 0 && decimals > 0 && (exact_share || (days < 2 && decimals > 2))) {
        return Stamp{.clock = minutes};
    }
    return std::nullopt;
}

/// Seconds or milliseconds since 1970 in UTC. Only those of 2001 to 2033 count: 2025072808 is a date and an hour.
std::optional<Stamp> stamp_of_unix_time(double count) {
    const double seconds = count >= 1e12 ? count / 1000 : count;
    auto stamp = seconds >= 1e9 && seconds < 2e9
                     ? stamp_of_serial(serial_of_1970 + seconds / 60 / minutes_per_day, 0, false)
                     : std::nullopt;
    if (stamp) {
        stamp->utc_offset = 0;
    }
    return stamp;
}

std::optional<std::int32_t> day_in_order(const std::array<int, 3>& fields, DateOrder order) {
    const auto [first, second, third] = fields;
    if (order == DateOrder::year_month_day) {
        return day_number(full_year(first), second, third);
    }
    return order == DateOrder::month_day_year ? day_number(full_year(third), first, second)
                                              : day_number(full_year(third), second, first);
}

/// The order of one date's fields, in a table of this order.
DateOrder order_of(const Stamp& stamp, DateOrder order) {
    if (stamp.date == Stamp::Date::known || order == DateOrder::year_month_day) {
        return DateOrder::year_month_day;
    }
    return stamp.date == Stamp::Date::named ? DateOrder::day_month_year : order;
}

/// In lower case, with plain signs for those of 2025年7月28日 8時30分 and 1:10 (+1).
std::string plain_stamp(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> signs{
        {{"年", "-"}, {"月", "-"}, {"日", " "}, {"時", ":"}, {"分", ""}, {"(+1)", "+1"}}};
    std::string plain = lower_case(half_width(trim(text)));
    if (std::ranges::any_of(plain, [](char byte) { return (byte & 0x80) != 0 || byte == '('; })) {
        for (const auto& [sign, usual] : signs) {
            if (const std::size_t at = plain.find(sign); at != std::string::npos) {
                plain.replace(at, sign.size(), usual);
            }
        }
    }
    return plain;
}

}  // namespace

std::optional<Stamp> parse_stamp(std::string_view text, bool from_workbook) {
    const std::string plain = plain_stamp(text);
    if (plain.find_first_not_of("0123456789.,") == std::string::npos) {
        std::string number = plain;
        std::ranges::replace(number, ',', '.');
        const auto count = parse_number(number);
        if (const auto stamp = stamp_of_unix_time(count.value_or(0))) {
            return stamp;
        }
        if (count && *count < 1e7) {
            const std::size_t point = number.find('.');
            return stamp_of_serial(*count, point == std::string::npos ? 0 : number.size() - point - 1, from_workbook);
        }
    }
    Stamp stamp;
    if (StampScanner scanner{plain}; scan_clock(scanner, stamp, false) && scanner.done()) {
        return stamp;
    }
    StampScanner scanner{plain};
    if (!scan_date(scanner, stamp)) {
        return std::nullopt;
    }
    const bool iso = scanner.take("t");
    scanner.skip(" ,");
    scanner.take("at ");
    return scanner.done() || (scan_clock(scanner, stamp, iso || scanner.at_digits(4)) && scanner.done())
               ? std::optional{stamp}
               : std::nullopt;
}

std::optional<Stamp> read_stamp(const Table& table, std::size_t row, TableColumn column) {
    if (table.value(row, column).empty()) {
        return std::nullopt;
    }
    const auto found = parse_stamp(table.text(row, column), table.from_workbook());
    if (!found) {
        throw table.error(
            row, *column, "is not a time or a date",
            fmt::format("write H:MM, such as 8:30, 8:30 PM or 25:10, or a date and time, such as 2025-07-28 08:30{}",
                        parse_hhmm(table.text(row, column)) ? "; give `hhmm` if 830 means 8:30" : ""));
    }
    return found;
}

std::optional<Stamp> parse_hhmm(std::string_view text) {
    constexpr int last_hour = 47;
    StampScanner scanner{text};
    const auto [number, count] = scanner.digits(4);
    scanner.take(".0");
    scanner.skip(" ");
    const int days = scanner.take("+") ? scanner.digits(1).value : 0;
    const int hours = number / 100;
    if (count == 0 || !scanner.done() || number % 100 > 59 || hours > last_hour) {
        return std::nullopt;
    }
    return Stamp{.clock = days * minutes_per_day + hours * 60 + number % 100};
}

std::string moment_text(std::optional<std::int32_t> first_day, Minutes time) {
    if (!first_day) {
        return clock_time(time);
    }
    const double days = std::floor(time / minutes_per_day);
    const std::chrono::year_month_day date{
        std::chrono::sys_days{std::chrono::days{*first_day + static_cast<int>(days)}}};
    return fmt::format("{}-{:02}-{:02} {}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()},
                       clock_time(time - days * minutes_per_day));
}

std::optional<std::int32_t> day_number(int year, int month, int day) {
    if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 || day > 31) {
        return std::nullopt;
    }
    const auto date = std::chrono::year{year} / month / day;
    return date.ok() ? std::optional{static_cast<std::int32_t>(std::chrono::sys_days{date}.time_since_epoch().count())}
                     : std::nullopt;
}

void DateReader::observe(const Stamp& stamp) {
    if (stamp.date != Stamp::Date::numbers && stamp.date != Stamp::Date::named) {
        return;
    }
    m_needs_order = true;
    if (stamp.date == Stamp::Date::numbers && m_order == DateOrder::unknown &&
        (stamp.fields[0] > 12) != (stamp.fields[1] > 12)) {
        m_order = stamp.fields[0] > 12 ? DateOrder::day_month_year : DateOrder::month_day_year;
    }
    for (std::size_t order = 0; m_guessing && order < m_spans.size(); ++order) {
        const auto day = day_in_order(stamp.fields, order_of(stamp, static_cast<DateOrder>(order)));
        Span& span = m_spans.at(order);
        span = day ? Span{std::min(span.first, *day), std::max(span.last, *day), span.valid} : Span{.valid = false};
    }
}

/// 25/07/28 and 25/07/29 are a year apart with the day first, and a day apart with the year first.
bool DateReader::may_start_with_year() const {
    const Span& guessed = m_spans.at(static_cast<std::size_t>(m_order));
    const Span& year_first = m_spans.at(static_cast<std::size_t>(DateOrder::year_month_day));
    return m_guessing && year_first.valid && (!guessed.valid || year_first.days() < guessed.days());
}

std::optional<std::int32_t> DateReader::day(const Stamp& stamp, std::string_view text, const Location& where) const {
    if (stamp.date == Stamp::Date::none) {
        return std::nullopt;
    }
    const bool known = stamp.date == Stamp::Date::known;
    const bool open = stamp.date == Stamp::Date::numbers && m_order == DateOrder::unknown &&
                      stamp.fields[0] != stamp.fields[1] && stamp.fields[0] <= 12;
    if (!known && (open || may_start_with_year())) {
        throw Error{where,
                    fmt::format("the date in {} is ambiguous: its day or its {} may come first", in_quotes(text),
                                open ? "month" : "year"),
                    "say which with `date-order` dmy, mdy or ymd"};
    }
    const auto found = day_in_order(stamp.fields, order_of(stamp, m_order));
    if (!found) {
        const char* order =
            m_order == DateOrder::year_month_day ? "year" : (m_order == DateOrder::month_day_year ? "month" : "day");
        throw Error{where, fmt::format("the date in {} does not exist", in_quotes(text)),
                    known ? "write one such as 2025-07-28"
                          : fmt::format("this table's dates are read with the {} first; see `date-order`", order)};
    }
    return found;
}

}  // namespace scenario
