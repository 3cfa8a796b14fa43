#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "formats/airport/schedule/headings.hpp"
#include "formats/airport/schedule/movements.hpp"
#include "formats/airport/schedule/restrictions.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::schedule {
namespace {

struct LegColumns {
    TableColumn flight;
    TableColumn time;
    TableColumn date;
    TableColumn passengers;
    TableColumn delay;

    LegColumns(const Table& table, const LegHeadings& headings)
        : flight{table.find(headings.flight)},
          time{table.find(headings.time)},
          date{table.find(headings.date)},
          passengers{table.find(headings.passengers)},
          delay{table.find(headings.delay)} {}
};

class TimetableReader {
public:
    TimetableReader(const Table& table, Reading& reading)
        : m_table{table},
          m_reading{reading},
          m_shared{table, {m_names.flight, m_names.time, m_names.date, m_names.passengers, m_names.delay}},
          m_arrival{table, m_names.arrival},
          m_departure{table, m_names.departure},
          m_type{table.find(m_names.type)},
          m_turnaround{table.find(m_names.turnaround)},
          m_from{table.find(m_names.from)},
          m_to{table.find(m_names.to)},
          m_cancelled{table},
          m_date_reader{reading.dialect.date_order},
          m_bare{reading.dialect.bare_plan && !m_shared.time && !m_arrival.time && !m_departure.time} {}

    Movements read() {
        require_columns();
        observe_times();
        m_movements.all.reserve(m_table.rows());
        if (is_table_of_legs(m_table, m_reading.dialect)) {
            m_legs.emplace(m_table, *m_from, *m_to, m_reading);
        } else if (m_from && m_to && m_arrival.time && m_departure.time) {
            refuse_if_legs();
        }
        for (std::size_t row = 0; row < m_table.rows(); ++row) {
            if (m_cancelled.contains(row)) {
                m_movements.skipped.emplace_back(name(row, m_arrival));
            } else if (m_bare) {
                m_movements.add({.flight = Flight{.name = std::string{name(row, m_arrival)}}, .row = row}, m_table);
            } else {
                read_row(row);
            }
        }
        m_movements.timed = !m_bare;
        m_movements.date_order = m_date_reader.order();
        m_movements.count_from_first_day(m_table);
        refuse_mixed_zones();
        refuse_delays_in_days();
        if (m_next_day > 0) {
            m_reading.reporter.note(
                {m_table.file(), m_first_next_day},
                fmt::format("{} is before its {}, so it is taken to be on the next day{}",
                            m_legs ? "this arrival" : "this departure", m_legs ? "departure" : "arrival",
                            m_next_day > 1 ? fmt::format(", like {} more", m_next_day - 1) : ""));
        }
        return std::move(m_movements);
    }

private:
    void require_columns() {
        if (!m_bare) {
            m_table.require_in_rows({m_shared.time, m_arrival.time, m_departure.time});
        }
        if (!m_shared.flight && !m_arrival.flight && !m_departure.flight && !m_turnaround) {
            m_shared.flight = m_table.require(m_names.flight);
        }
        if (!m_bare && !m_arrival.time && !m_departure.time) {
            if (!m_type) {
                throw Error{m_table.header_location(),
                            "the table has no column 'type', and no time of an arrival or a departure",
                            "name the column that says which a row is with `column` type=HEADER, or the times with "
                            "`column` arrival_time=HEADER and `column` departure_time=HEADER"};
            }
            m_shared.time = m_table.require(m_names.time);
        }
    }

    /// Any one cell may show the order of all dates, or that all bare numbers are HHMM.
    void observe_times() {
        std::string_view number;
        bool padded = false;
        for (const LegColumns* leg : {&m_shared, &m_arrival, &m_departure}) {
            for (const TableColumn column : {leg->time, leg->date}) {
                for (std::size_t row = 0; column && row < m_table.rows(); ++row) {
                    const std::string_view text = trim(m_table.raw(row, *column));
                    if (column == leg->time && parse_hhmm(text)) {
                        number = text;
                        padded = padded || (text.size() >= 4 && text.starts_with('0') && text.find('.') > 3);
                    } else if (const auto stamp = parse_stamp(text, false)) {
                        m_date_reader.observe(*stamp);
                    }
                }
            }
        }
        m_reading.note_use(m_date_reader);
        m_hhmm = !number.empty() && (m_reading.dialect.hhmm || padded);
        if (m_hhmm) {
            m_reading.used.insert("hhmm");
            m_reading.reporter.note({m_table.file()},
                                    fmt::format("a time such as {} is read as HHMM", in_quotes(number)));
        }
    }

    void refuse_mixed_zones() const {
        const auto& all = m_movements.all;
        const auto has_zone = [](const Movement& movement) { return movement.utc_offset.has_value(); };
        const auto with = std::ranges::find_if(all, has_zone);
        const auto without = std::ranges::find_if_not(all, has_zone);
        if (with != all.end() && without != all.end()) {
            throw Error{
                m_table.location(with->row),
                fmt::format("this time has an offset from UTC, but the one on line {} has none", without->flight.line),
                "give all times an offset, or none; the next day is +1, not +01"};
        }
    }

    /// One time minus another is a fraction of a day in a spreadsheet, unless the cell has the format of a time.
    void refuse_delays_in_days() const {
        const auto size = [](const Movement& movement) { return std::abs(movement.flight.delay.value_or(0)); };
        const auto longest = std::ranges::max_element(m_movements.all, {}, size);
        if (longest == m_movements.all.end() || size(*longest) == 0 || size(*longest) >= 1) {
            return;
        }
        for (const TableColumn column : {m_shared.delay, m_arrival.delay, m_departure.delay}) {
            const std::string_view text = m_table.value(longest->row, column);
            if (!text.empty() && text.find(':') == std::string_view::npos && !m_table.is_renamed(*column)) {
                throw m_table.error(longest->row, *column, "could be minutes or days, since every delay is under 1",
                                    "multiply fractions of a day by 1440; for minutes, give `column` delay=HEADER");
            }
        }
    }

    /// A leg has its departure first, and one airport's legs all have that airport at one end.
    void refuse_if_legs() const {
        if (!m_reading.dialect.airport.empty()) {
            m_reading.used.insert("airport");
            return;
        }
        std::map<std::string_view, std::size_t> legs_at;
        for (std::size_t row = 0; row < m_table.rows(); ++row) {
            if (m_table.text(row, m_from) != m_table.text(row, m_to) && has(row, m_arrival.time) &&
                has(row, m_departure.time)) {
                ++legs_at[m_table.value(row, m_from)];
                ++legs_at[m_table.value(row, m_to)];
            }
        }
        legs_at.erase("");
        const auto busiest = std::ranges::max_element(legs_at, {}, [](const auto& entry) { return entry.second; });
        if (busiest != legs_at.end() &&
            (m_departure.time < m_arrival.time || (busiest->second == m_table.rows() && m_table.rows() > 1))) {
            throw Error{m_table.header_location(), "each row could be a turnaround, or a leg between two airports",
                        fmt::format("for legs, say whose flights to take, such as `airport` {}; for turnarounds, give "
                                    "`airport` none",
                                    printable(busiest->first))};
        }
    }

    [[nodiscard]] bool has(std::size_t row, TableColumn column) const { return !m_table.value(row, column).empty(); }

    [[nodiscard]] std::string_view place(std::size_t row, TableColumn column) const {
        return may_be_code(m_table.text(row, column)) ? m_table.text(row, column) : m_table.value(row, column);
    }

    [[nodiscard]] TableColumn either(std::size_t row, TableColumn own, TableColumn shared) const {
        return has(row, own) ? own : shared;
    }

    [[nodiscard]] std::string_view name(std::size_t row, const LegColumns& leg) const {
        for (const TableColumn column :
             {leg.flight, m_shared.flight, m_arrival.flight, m_departure.flight, m_turnaround}) {
            if (!m_table.text(row, column).empty()) {
                return m_table.text(row, column);
            }
        }
        return {};
    }

    void read_row(std::size_t row) {
        const bool arrives = has(row, m_arrival.time);
        const bool departs = has(row, m_departure.time);
        const bool typed = parse_flight_type(m_table.text(row, m_type)).has_value();
        if (m_legs) {
            read_leg(row);
            return;
        }
        if (typed || (!arrives && !departs && m_type && m_shared.time)) {
            add(row, read_flight_type(m_table, row, *m_type), m_shared.delay);
            return;
        }
        if (!arrives && !departs) {
            throw Error{m_table.location(row), "this row has neither an arrival time nor a departure time",
                        "give it one or both"};
        }
        if (arrives) {
            add(row, FlightType::arrival, m_shared.delay);
        }
        if (departs) {
            // A turnaround's one delay is that of its arrival.
            add(row, FlightType::departure, arrives ? std::nullopt : m_shared.delay);
        }
        if (arrives && departs) {
            // A stay that would last most of a day is more likely to have its times swapped.
            constexpr Minutes longest_night = 16 * 60;
            const std::size_t last = m_movements.all.size() - 1;
            m_movements.link(last - 1, last);
            pass_midnight(m_movements.all[last - 1], m_movements.all[last], m_departure,
                          minutes_per_day - longest_night);
        }
    }

    void read_leg(std::size_t row) {
        // Both times are local, so a short flight to the west may land before it left.
        constexpr Minutes zones_crossed = 121;
        const auto type = m_legs->type(row);
        if (type) {
            add(row, *type, m_shared.delay);
        }
        if (type == FlightType::arrival && has(row, m_departure.time)) {
            Movement departure{.flight = m_movements.all.back().flight, .row = row};
            read_time(departure, m_departure.time, either(row, m_departure.date, m_shared.date));
            pass_midnight(departure, m_movements.all.back(), m_arrival, zones_crossed);
        }
    }

    /// Moves the second time of a row to the next day, if it has no date of its own and is `lead` before the first.
    void pass_midnight(const Movement& first, Movement& second, const LegColumns& columns, Minutes lead) {
        const Minutes ahead = first.flight.time - second.flight.time;
        if (first.day == second.day && ahead >= lead && ahead < minutes_per_day && !has(second.row, columns.date) &&
            !has_own_date(*stamp(second.row, columns.time), second.row, columns.time)) {
            second.flight.time += minutes_per_day;
            m_first_next_day = m_next_day++ == 0 ? second.flight.line : m_first_next_day;
        }
    }

    [[nodiscard]] std::optional<Stamp> stamp(std::size_t row, TableColumn column) const {
        const auto hhmm = m_hhmm ? parse_hhmm(m_table.text(row, column)) : std::nullopt;
        return hhmm ? hhmm : read_stamp(m_table, row, column);
    }

    /// R, pandas and Access put a bare time of day on a date around the start of 1900.
    [[nodiscard]] bool has_own_date(const Stamp& time, std::size_t row, TableColumn column) const {
        return m_date_reader.day(time, m_table.text(row, column), m_table.location(row)) > day_number(1900, 1, 1);
    }

    void add(std::size_t row, FlightType type, TableColumn shared_delay) {
        const LegColumns& leg = type == FlightType::arrival ? m_arrival : m_departure;
        Movement movement;
        movement.row = row;
        movement.flight.name = name(row, leg);
        movement.flight.type = type;
        movement.flight.passengers =
            m_table.whole_number(row, either(row, leg.passengers, m_shared.passengers), 0, ScheduleLimits::passengers);
        movement.flight.delay = read_delay(m_table, row, either(row, leg.delay, shared_delay));
        movement.flight.from = place(row, m_from);
        movement.flight.to = place(row, m_to);
        if (movement.flight.name.empty()) {
            throw Error{m_table.location(row), "this flight has no name", "give it a flight number, or any other text"};
        }
        const bool typed = parse_flight_type(m_table.text(row, m_type)).has_value();
        if (typed && has(row, m_shared.time) && has(row, leg.time)) {
            warn_of_two_times(*leg.time);
        }
        read_time(movement, typed ? either(row, m_shared.time, leg.time) : leg.time,
                  either(row, leg.date, m_shared.date));
        m_movements.add(std::move(movement), m_table);
    }

    void warn_of_two_times(std::size_t passed_over) {
        if (!m_table.is_renamed(*m_shared.time) && m_passed_over.insert(passed_over).second) {
            m_table.warn_of_rival("time", *m_shared.time, passed_over, m_reading.reporter);
        }
    }

    void read_time(Movement& movement, TableColumn time_column, TableColumn date_column) const {
        const std::size_t row = movement.row;
        const auto time = stamp(row, time_column);
        if (!time) {
            throw Error{m_table.location(row), fmt::format("flight {} has no time", in_quotes(movement.flight.name)),
                        "write H:MM, such as 8:30, or a date and time"};
        }
        if (!time->clock) {
            throw m_table.error(row, *time_column, "has no time of day", "write one such as 2025-07-28 08:30");
        }
        movement.flight.time = *time->clock;
        movement.utc_offset = time->utc_offset;
        movement.day = m_date_reader.day(*time, m_table.text(row, time_column), m_table.location(row));
        if (const auto date = date_column && has_own_date(*time, row, time_column)
                                  ? std::nullopt
                                  : read_stamp(m_table, row, date_column)) {
            movement.day = m_date_reader.day(*date, m_table.text(row, date_column), m_table.location(row));
            if (!movement.day) {
                throw m_table.error(row, *date_column, "is not a date", "write one such as 2025-07-28");
            }
        }
    }

    const ScheduleHeadings& m_names = schedule_headings();
    const Table& m_table;
    Reading& m_reading;
    LegColumns m_shared;
    LegColumns m_arrival;
    LegColumns m_departure;
    TableColumn m_type;
    TableColumn m_turnaround;
    TableColumn m_from;
    TableColumn m_to;
    CancelledRows m_cancelled;
    DateReader m_date_reader;
    bool m_bare;
    bool m_hhmm{};
    std::set<std::size_t> m_passed_over;
    std::optional<LegEnds> m_legs;
    std::size_t m_next_day{};
    std::size_t m_first_next_day{};
    Movements m_movements;
};

}  // namespace

bool is_table_of_legs(const Table& table, const ScheduleDialect& dialect) {
    const ScheduleHeadings& names = schedule_headings();
    return !is_one_of(lower_case(dialect.airport), {"", "none"}) && table.peek(names.from) && table.peek(names.to) &&
           (table.peek(names.arrival.time) || table.peek(names.departure.time)) &&
           (table.rows() == 0 || !parse_flight_type(table.text(0, table.peek(names.type))));
}

Movements read_timetable(const Table& table, Reading& reading) {
    return TimetableReader{table, reading}.read();
}

}  // namespace scenario::schedule
