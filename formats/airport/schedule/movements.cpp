#include "formats/airport/schedule/movements.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "formats/airport/schedule/headings.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::schedule {

void Reading::note_use(const DateReader& date_reader) {
    if (date_reader.needs_order()) {
        used.insert("date-order");
    }
}

std::size_t Movement::row_with(const Table& table, TableColumn column) const {
    const auto has_value = [&](std::size_t some) { return !table.value(some, column).empty(); };
    const auto other = std::ranges::find_if(codeshare_rows, has_value);
    return other == codeshare_rows.end() || has_value(row) ? row : *other;
}

void Movements::add(Movement movement, const Table& table) {
    const Location where = table.location(movement.row);
    if (all.size() == ScheduleLimits::flights) {
        throw Error{where, fmt::format("the schedule passes the limit of {} flights", ScheduleLimits::flights),
                    "split it into shorter periods"};
    }
    movement.flight.line = where.line;
    all.push_back(std::move(movement));
}

void Movements::count_from_first_day(const Table& table) {
    if (all.empty()) {
        return;
    }
    const Movement& earliest = *std::ranges::min_element(all, {}, [](const Movement& movement) {
        return movement.day.value_or(0) * minutes_per_day + movement.flight.time - movement.utc_offset.value_or(0);
    });
    utc_offset = earliest.utc_offset;
    const std::size_t earliest_line = earliest.flight.line;
    first_day = std::ranges::min(all, {}, &Movement::day).day;
    for (const Movement& movement : all) {
        if (movement.day.has_value() != all.front().day.has_value()) {
            throw Error{table.location(movement.row),
                        fmt::format("this time has {} date, but the one on line {} has {}", movement.day ? "a" : "no",
                                    all.front().flight.line, movement.day ? "none" : "one"),
                        "give all times a date, or none; without dates, 25:10 is 1:10 on the second day"};
        }
    }
    for (Movement& movement : all) {
        Minutes& time = movement.flight.time;
        time += (movement.day.value_or(0) - first_day.value_or(0)) * minutes_per_day;
        time -= movement.utc_offset && utc_offset ? *movement.utc_offset - *utc_offset : 0;
        // The same instant gives the same bits, however it was spelt.
        time = std::round(time * 60'000) / 60'000;
        if (time > ScheduleLimits::days * minutes_per_day) {
            throw Error{table.location(movement.row),
                        fmt::format("this flight is past the limit of {} days from the first day, that of line {}",
                                    ScheduleLimits::days, earliest_line),
                        "check both times, or split the schedule into shorter periods"};
        }
    }
}

void Movements::link(std::size_t one, std::size_t other) {
    all[one].partner = other;
    all[other].partner = one;
}

LegEnds::LegEnds(const Table& table, std::size_t origin, std::size_t destination, Reading& reading)
    : m_table{table}, m_origin{origin}, m_destination{destination}, m_airport{heading_key(reading.dialect.airport)} {
    if (m_airport.empty()) {
        throw Error{table.header_location(), "this is a US on-time table, of flights between airports",
                    "say whose flights to take, such as `airport` " + busiest_airports(1)};
    }
    reading.used.insert("airport");
    for (std::size_t row = 0; row < table.rows(); ++row) {
        if (is_here(row, origin) || is_here(row, destination)) {
            return;
        }
    }
    throw Error{table.header_location(),
                fmt::format("no flight goes to or from {}", in_quotes(reading.dialect.airport)),
                "`airport` takes a code from the table, such as " + busiest_airports(8)};
}

bool LegEnds::is_here(std::size_t row, std::size_t column) const {
    return heading_key(m_table.text(row, column)) == m_airport;
}

std::optional<FlightType> LegEnds::type(std::size_t row) const {
    if (is_here(row, m_origin)) {
        return FlightType::departure;
    }
    if (is_here(row, m_destination)) {
        return FlightType::arrival;
    }
    m_table.skip(row, "other airports");
    return std::nullopt;
}

std::string LegEnds::busiest_airports(std::size_t most) const {
    std::map<std::string_view, int> flights;
    for (std::size_t row = 0; row < m_table.rows(); ++row) {
        ++flights[m_table.text(row, m_origin)];
    }
    std::vector<std::pair<std::string_view, int>> ranked{flights.begin(), flights.end()};
    std::ranges::stable_sort(ranked, std::greater{}, [](const auto& entry) { return entry.second; });
    std::vector<std::string> codes;
    for (std::size_t rank = 0; rank < std::min(most, ranked.size()); ++rank) {
        codes.push_back(printable(ranked[rank].first));
    }
    return codes.empty() ? "MDW" : listed(codes, most, "or");
}

CancelledRows::CancelledRows(const Table& table)
    : m_table{table},
      m_status{table.find(schedule_headings().status)},
      m_remark{table.find(schedule_headings().remark)},
      m_cancelled{table.find(schedule_headings().cancelled)} {}

bool CancelledRows::contains(std::size_t row) const {
    const auto says_so = [&](TableColumn column) { return column && says_cancelled(m_table.text(row, column)); };
    return says_so(m_status) || says_so(m_remark) || says_so(m_cancelled) ||
           m_table.yes_no(row, m_cancelled).value_or(false);
}

Table open_table(const Source& source, const ScheduleDialect& dialect, Headings known) {
    TableChoices choices{dialect.sheet, std::vector<TableChoices::Renaming>{}};
    for (const auto& column : dialect.columns) {
        choices.renamings->push_back({column.name, column.header});
    }
    return {source, std::move(known), choices};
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

FlightType read_flight_type(const Table& table, std::size_t row, std::size_t column) {
    const auto type = parse_flight_type(table.text(row, column));
    if (!type) {
        throw table.error(
            row, column, "is neither an arrival nor a departure",
            "write arrival or departure; if another column says which, name it with `column` type=HEADER");
    }
    return *type;
}

std::optional<Minutes> read_delay(const Table& table, std::size_t row, TableColumn column) {
    const std::string_view text = table.value(row, column);
    // With its seconds a duration cannot be mistaken, as 1:30 can.
    if (std::ranges::count(text, ':') == 2) {
        const bool early = text.starts_with('-');
        const Stamp stamp = parse_stamp(text.substr(early ? 1 : 0), false).value_or(Stamp{});
        if (stamp.clock && stamp.date == Stamp::Date::none && !stamp.has_am_or_pm &&
            *stamp.clock <= ScheduleLimits::delay) {
            return early ? -*stamp.clock : *stamp.clock;
        }
    }
    return table.number(row, column, -ScheduleLimits::delay, ScheduleLimits::delay);
}

}  // namespace scenario::schedule
