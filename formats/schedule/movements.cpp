#include "formats/schedule/movements.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/schedule/headings.hpp"
#include "libscenario/core/words.hpp"

namespace scenario::schedule_tables {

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
    const std::optional<Minutes> local_offset = earliest.utc_offset;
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
        time -= movement.utc_offset && local_offset ? *movement.utc_offset - *local_offset : 0;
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

CancelledRows::CancelledRows(const Table& table)
    : m_table{table},
      m_status{table.find(schedule_headings().status)},
      m_remark{table.find(schedule_headings().remark)},
      m_cancelled{table.find(schedule_headings().cancelled)} {}

bool CancelledRows::contains(std::size_t row) const {
    const auto says_so = [&](TableColumn column) {
        const std::string word = lower_case(m_table.text(row, column));
        return word.starts_with("cancelled") || word.starts_with("canceled") || word.starts_with("flight cancel") ||
               word == "cancel" || word == "cnl" || word == "cxl" || word == "canx";
    };
    return says_so(m_status) || says_so(m_remark) || says_so(m_cancelled) ||
           parse_yes_no(m_table.value(row, m_cancelled)) == true;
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
    return table.number(row, column, -ScheduleLimits::delay, ScheduleLimits::delay);
}

}  // namespace scenario::schedule_tables
