#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/airport/schedule/headings.hpp"
#include "formats/airport/schedule/movements.hpp"

namespace scenario::schedule {
namespace {

class OnTimeReader {
public:
    OnTimeReader(const Table& table, Reading& reading)
        : m_table{table},
          m_reading{reading},
          m_date_reader{reading.dialect.date_order == DateOrder::unknown ? DateOrder::month_day_year
                                                                         : reading.dialect.date_order} {}

    Movements read() {
        const LegEnds ends{m_table, m_origin, m_destination, m_reading};
        for (std::size_t row = 0; row < m_table.rows(); ++row) {
            if (const auto type = ends.type(row)) {
                add(row, *type);
            }
        }
        m_reading.note_use(m_date_reader);
        m_movements.count_from_first_day(m_table);
        return std::move(m_movements);
    }

private:
    /// Absent if the column has no value at all, as in a table of flights that have yet to fly.
    [[nodiscard]] TableColumn filled(TableColumn column) const {
        for (std::size_t row = 0; column && row < m_table.rows(); ++row) {
            if (!m_table.value(row, column).empty()) {
                return column;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] bool lacks(std::size_t row, TableColumn column) const {
        return column && m_table.value(row, column).empty();
    }

    void add(std::size_t row, FlightType type) {
        const bool arrives = type == FlightType::arrival;
        std::string name = fmt::format("{}{}", m_table.text(row, m_airline), m_table.text(row, m_number));
        const bool cancelled = m_cancelled.contains(row) || !m_table.value(row, m_cancellation_code).empty() ||
                               lacks(row, m_departure_delay);
        const bool diverted = arrives && !cancelled &&
                              (parse_yes_no(m_table.value(row, m_diverted)) == true || lacks(row, m_arrival_delay));
        if (cancelled || diverted) {
            m_movements.skipped.push_back(std::move(name));
            m_movements.diverted += diverted ? 1 : 0;
            return;
        }
        m_movements.add(
            {.flight =
                 Flight{.name = name.empty() ? fmt::format("line {}", m_table.location(row).line) : std::move(name),
                        .type = type,
                        .time = arrives ? arrival_time(row) : clock(row, m_departure_time),
                        .passengers = m_table.whole_number(row, m_passengers, 0, ScheduleLimits::passengers),
                        .delay = read_delay(m_table, row, arrives ? m_arrival_delay : m_departure_delay),
                        .from = std::string{m_table.text(row, m_origin)},
                        .to = std::string{m_table.text(row, m_destination)}},
             .row = row,
             .day = day(row),
             .late_aircraft = arrives ? 0 : read_delay(m_table, row, m_late_aircraft).value_or(0)},
            m_table);
    }

    /// Local `hhmm`, with or without zeros before it.
    [[nodiscard]] Minutes clock(std::size_t row, std::size_t column) const {
        if (m_table.text(row, column).find(':') != std::string_view::npos) {
            if (const auto time = read_stamp(m_table, row, column)->clock) {
                return *time;
            }
        } else if (const auto hhmm = m_table.whole_number(row, column, 0, 2400); hhmm && *hhmm % 100 < 60) {
            const int hours = *hhmm / 100;
            return hours * 60 + *hhmm % 100;
        }
        throw m_table.error(row, column, "is not a time", "write hours and minutes, such as 830 for 8:30");
    }

    /// A row's date is that of its departure, and each of its two times is local.
    [[nodiscard]] Minutes arrival_time(std::size_t row) const {
        constexpr Minutes usual_length = 300;
        const Minutes arrival = clock(row, m_arrival_time ? *m_arrival_time : m_table.require(m_names.planned_arrival));
        const Minutes length = read_delay(m_table, row, m_length).value_or(usual_length);
        const Minutes expected = clock(row, m_departure_time) + length;
        return arrival + std::max(0.0, std::round((expected - arrival) / minutes_per_day)) * minutes_per_day;
    }

    [[nodiscard]] std::optional<std::int32_t> day(std::size_t row) {
        if (m_date_in_parts) {
            const auto part = [&](TableColumn column) {
                return m_table.whole_number(row, column, 0, 9999).value_or(0);
            };
            if (const auto found = day_number(part(m_year), part(m_month), part(m_day))) {
                return found;
            }
            throw Error{m_table.location(row),
                        fmt::format("the date {}-{}-{} does not exist", part(m_year), part(m_month), part(m_day)),
                        "give a year, a month and a day of that month"};
        }
        const std::size_t column = m_date ? *m_date : m_table.require(m_names.date);
        const Stamp date = read_stamp(m_table, row, column).value_or(Stamp{});
        m_date_reader.observe(date);
        return m_date_reader.day(date, m_table.text(row, column), m_table.location(row));
    }

    const ScheduleHeadings& m_names = schedule_headings();
    const Table& m_table;
    Reading& m_reading;
    DateReader m_date_reader;
    CancelledRows m_cancelled{m_table};
    std::size_t m_origin = m_table.require(m_names.origin);
    std::size_t m_destination = m_table.require(m_names.destination);
    std::size_t m_departure_time = m_table.require(m_names.planned_departure);
    TableColumn m_arrival_time = m_table.find(m_names.planned_arrival);
    TableColumn m_length = m_table.find(m_names.planned_length);
    bool m_date_in_parts = m_table.peek(m_names.year) && m_table.peek(m_names.month) && m_table.peek(m_names.day);
    TableColumn m_year = m_date_in_parts ? m_table.find(m_names.year) : std::nullopt;
    TableColumn m_month = m_date_in_parts ? m_table.find(m_names.month) : std::nullopt;
    TableColumn m_day = m_date_in_parts ? m_table.find(m_names.day) : std::nullopt;
    TableColumn m_date = m_date_in_parts ? std::nullopt : m_table.find(m_names.date);
    TableColumn m_airline = m_table.find(m_names.airline);
    TableColumn m_number = m_table.find(m_names.number);
    TableColumn m_passengers = m_table.find(m_names.passengers);
    TableColumn m_arrival_delay = filled(m_table.find(m_names.arrival.delay));
    TableColumn m_departure_delay = filled(m_table.find(m_names.departure.delay));
    TableColumn m_late_aircraft = m_table.find(m_names.late_aircraft);
    TableColumn m_cancellation_code = m_table.find(m_names.cancellation_code);
    TableColumn m_diverted = m_table.find(m_names.diverted);
    Movements m_movements;
};

}  // namespace

bool is_on_time_table(const Table& table, const ScheduleDialect& dialect) {
    const ScheduleHeadings& names = schedule_headings();
    if (!table.peek(names.origin) || !table.peek(names.destination) || !table.peek(names.planned_departure) ||
        (table.peek({"type"}) && table.peek({"time"}))) {
        return false;
    }
    if (table.peek({"crs_dep_time", "sched_dep_time"})) {
        return true;
    }
    // Other tables may have a `scheduled departure` too, but seldom with a date apart from times that are bare numbers.
    return !dialect.airport.empty() && table.rows() > 0 &&
           (table.peek(names.year) ||
            (table.peek(names.date) && parse_hhmm(table.text(0, table.peek(names.planned_departure)))));
}

Movements read_on_time_table(const Table& table, Reading& reading) {
    return OnTimeReader{table, reading}.read();
}

}  // namespace scenario::schedule
