#include "formats/schedule/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "libscenario/core/words.hpp"

namespace scenario {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

Worksheet open_table(const Source& source, const ScheduleDialect& dialect,
                     const std::vector<const Headings*>& vocabulary) {
    std::vector<std::string> known;
    for (const Headings* headings : vocabulary) {
        known.insert(known.end(), headings->begin(), headings->end());
    }
    for (const auto& column : dialect.columns) {
        known.push_back(column.header);
    }
    return is_workbook(source) ? read_workbook(source, dialect.sheet, known) : Worksheet{read_csv(source, known)};
}

}  // namespace

Sheet::Sheet(const Source& source, const ScheduleDialect& dialect, const std::vector<const Headings*>& vocabulary)
    : Sheet{open_table(source, dialect, vocabulary), is_workbook(source), dialect} {}

Sheet::Sheet(Worksheet worksheet, bool from_workbook, const ScheduleDialect& dialect)
    : m_from_workbook{from_workbook},
      m_table{std::move(worksheet.table)},
      m_doubtful_sheet{worksheet.has_rival ? worksheet.name : ""} {
    for (const auto& given : dialect.columns) {
        const std::string& header = given.header;
        const auto& headings = m_table.header();
        const auto exact = std::ranges::find(headings, trim(header), trim);
        if (exact != headings.end()) {
            m_mapped.push_back({given, static_cast<std::size_t>(exact - headings.begin())});
        } else if (const auto column = heading_key(header).empty() ? std::nullopt : m_table.find({header})) {
            m_mapped.push_back({given, *column});
        }
    }
}

std::string Sheet::heading(std::size_t column) const {
    return printable(trim(m_table.header()[column]));
}

SheetColumn Sheet::find(const Headings& headings) const {
    const std::string key = heading_key(headings.front());
    for (const Mapping& mapped : m_mapped) {
        if (heading_key(mapped.given.name) == key) {
            mapped.used = true;
            return mapped.column;
        }
    }
    for (const auto& name : headings) {
        const auto column = m_table.find({name});
        const auto maps_it = [&](const Mapping& mapped) { return mapped.column == column; };
        if (column && (&name == &headings.front() || std::ranges::none_of(m_mapped, maps_it))) {
            return column;
        }
    }
    return std::nullopt;
}

std::size_t Sheet::require(const Headings& headings) const {
    if (const auto column = find(headings)) {
        return *column;
    }
    std::vector<std::string> names(m_table.header().size());
    std::ranges::transform(m_table.header(), names.begin(), in_quotes);
    throw Error{m_table.header_location(), fmt::format("the table has no column {}", in_quotes(headings.front())),
                fmt::format("its header row has {}; name the one meant with --column {}=HEADER", listed(names, 20),
                            headings.front())};
}

std::string Sheet::name(std::size_t column) const {
    const auto mapped = std::ranges::find(m_mapped, column, &Mapping::column);
    if (mapped == m_mapped.end()) {
        return heading(column);
    }
    mapped->used = true;
    return printable(mapped->given.name);
}

bool Sheet::has_used(const ScheduleDialect::Column& column) const {
    return std::ranges::any_of(m_mapped, [&](const Mapping& mapped) { return mapped.used && mapped.given == column; });
}

std::string_view Sheet::value(std::size_t row, SheetColumn column) const {
    const std::string_view cell = text(row, column);
    const bool mark = cell.size() <= 4 && is_one_of(lower_case(cell), {"na", "n/a", "#n/a", "\\n", "null", "-", "tbd"});
    return mark ? std::string_view{} : cell;
}

std::optional<double> Sheet::number(std::size_t row, SheetColumn column, double min, double max) const {
    const auto found = value(row, column).empty() ? std::nullopt : m_table.number(row, column);
    if (found && (*found < min || *found > max)) {
        throw error(row, *column, "is out of range", fmt::format("the limits are {} and {}", min, max));
    }
    return found;
}

std::optional<int> Sheet::whole_number(std::size_t row, SheetColumn column, int min, int max) const {
    const auto found = number(row, column, min, max);
    if (found && *found != std::floor(*found)) {
        throw error(row, *column, "is not a whole number", fmt::format("write one from {} to {}", min, max));
    }
    return found ? std::optional{static_cast<int>(*found)} : std::nullopt;
}

std::optional<Stamp> Sheet::stamp(std::size_t row, SheetColumn column) const {
    if (value(row, column).empty()) {
        return std::nullopt;
    }
    const auto found = parse_stamp(text(row, column), m_from_workbook);
    if (!found) {
        throw error(row, *column, "is not a time or a date",
                    "write H:MM, such as 8:30, 8:30 PM or 25:10, or a date and time, such as 2025-07-28 08:30");
    }
    return found;
}

Error Sheet::error(std::size_t row, std::size_t column, std::string_view fault, std::string advice) const {
    return Error{location(row), fmt::format("{} {} {}", heading(column), in_quotes(text(row, column)), fault),
                 std::move(advice)};
}

std::optional<bool> parse_yes_no(std::string_view text) {
    const std::string word = lower_case(text);
    if (is_one_of(word, {"yes", "y", "true", "1", "1.0", "1.00", "x", "pinned", "wahr", "vrai"})) {
        return true;
    }
    if (is_one_of(word, {"", "no", "n", "false", "0", "0.0", "0.00", "falsch", "faux"})) {
        return false;
    }
    return std::nullopt;
}

std::optional<FlightType> parse_flight_type(std::string_view text) {
    const std::string word = heading_key(text);
    if (is_one_of(word, {"arrival", "a", "arr", "arrivals", "arrive", "arriving", "in", "inbound", "landing"})) {
        return FlightType::arrival;
    }
    if (is_one_of(word, {"departure", "d", "dep", "departures", "depart", "departing", "out", "outbound", "takeoff"})) {
        return FlightType::departure;
    }
    return std::nullopt;
}

}  // namespace scenario
