#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "formats/schedule/headings.hpp"
#include "formats/schedule/movements.hpp"
#include "libscenario/core/words.hpp"
#include "libscenario/schedule/names.hpp"

namespace scenario::schedule_tables {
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
    TimetableReader(const Table& table, const ScheduleDialect& dialect)
        : m_table{table},
          m_shared{table, {m_names.flight, m_names.time, m_names.date, m_names.passengers, m_names.delay}},
          m_arrival{table, m_names.arrival},
          m_departure{table, m_names.departure},
          m_type{table.find(m_names.type)},
          m_turnaround{table.find(m_names.turnaround)},
          m_from{table.find(m_names.from)},
          m_to{table.find(m_names.to)},
          m_cancelled{table},
          m_calendar{dialect.date_order},
          m_bare{dialect.bare_plan && !m_shared.time && !m_arrival.time && !m_departure.time} {}

    Movements read() {
        require_columns();
        observe_dates();
        for (std::size_t row = 0; row < m_table.rows(); ++row) {
            if (m_cancelled.contains(row)) {
                m_movements.skipped.emplace_back(name(row, m_arrival));
            } else if (m_bare) {
                m_movements.add({.flight = Flight{.name = std::string{name(row, m_arrival)}}, .row = row}, m_table);
            } else {
                read_row(row);
            }
        }
        m_movements.date_order = m_calendar.order();
        m_movements.count_from_first_day(m_table);
        if (!m_bare) {
            link_turnarounds();
        }
        return std::move(m_movements);
    }

private:
    void require_columns() {
        if (!m_shared.flight && !m_arrival.flight && !m_departure.flight && !m_turnaround) {
            m_shared.flight = m_table.require(m_names.flight);
        }
        if (!m_bare && !m_arrival.time && !m_departure.time) {
            m_type = m_table.require(m_names.type);
            m_shared.time = m_table.require(m_names.time);
        }
    }

    void observe_dates() {
        for (const LegColumns* leg : {&m_shared, &m_arrival, &m_departure}) {
            for (const TableColumn column : {leg->time, leg->date}) {
                for (std::size_t row = 0; column && row < m_table.rows(); ++row) {
                    m_calendar.observe(parse_stamp(m_table.text(row, column), false).value_or(Stamp{}));
                }
            }
        }
    }

    [[nodiscard]] bool has(std::size_t row, TableColumn column) const { return !m_table.value(row, column).empty(); }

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
            m_movements.link(m_movements.all.size() - 2, m_movements.all.size() - 1);
        }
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
        movement.flight.from = m_table.text(row, m_from);
        movement.flight.to = m_table.text(row, m_to);
        if (movement.flight.name.empty()) {
            throw Error{m_table.location(row), "this flight has no name", "give it a flight number, or any other text"};
        }
        const bool typed = parse_flight_type(m_table.text(row, m_type)).has_value();
        read_time(movement, typed ? either(row, m_shared.time, leg.time) : leg.time,
                  either(row, leg.date, m_shared.date));
        m_movements.add(std::move(movement), m_table);
    }

    void read_time(Movement& movement, TableColumn time_column, TableColumn date_column) const {
        const std::size_t row = movement.row;
        const auto time = read_stamp(m_table, row, time_column);
        if (!time) {
            throw Error{m_table.location(row), fmt::format("flight {} has no time", in_quotes(movement.flight.name)),
                        "write H:MM, such as 8:30, or a date and time"};
        }
        if (!time->clock) {
            throw m_table.error(row, *time_column, "has no time of day", "write one such as 2025-07-28 08:30");
        }
        movement.flight.time = *time->clock;
        movement.utc_offset = time->utc_offset;
        movement.day = m_calendar.day(*time, m_table.text(row, time_column), m_table.location(row));
        // R, pandas and Access put a bare time of day on a date around the start of 1900.
        const bool has_own_date = movement.day > day_number(1900, 1, 1);
        if (const auto date = has_own_date ? std::nullopt : read_stamp(m_table, row, date_column)) {
            movement.day = m_calendar.day(*date, m_table.text(row, date_column), m_table.location(row));
            if (!movement.day) {
                throw m_table.error(row, *date_column, "is not a date", "write one such as 2025-07-28");
            }
        }
    }

    /// A name may serve again on a later day, so the flights that share one pair off in order of time.
    void link_turnarounds() {
        auto& all = m_movements.all;
        std::unordered_map<std::string, std::size_t> group_of_name;
        std::vector<std::vector<std::size_t>> groups;
        for (std::size_t index = 0; index < all.size(); ++index) {
            if (all[index].partner > index) {
                check_order(all[index], all[*all[index].partner]);
            } else if (!all[index].partner && has(all[index].row, m_turnaround)) {
                const std::string key = loose_name(m_table.text(all[index].row, m_turnaround));
                const std::size_t group = group_of_name.try_emplace(key, groups.size()).first->second;
                groups.resize(group_of_name.size());
                groups[group].push_back(index);
            }
        }
        for (auto& group : groups) {
            std::ranges::stable_sort(group, {}, [&](std::size_t index) {
                return std::pair{all[index].flight.time, all[index].flight.type};
            });
            for (std::size_t first = 0; first + 1 < group.size(); first += 2) {
                link_pair(group[first], group[first + 1]);
            }
            if (group.size() > 1 && group.size() % 2 == 1) {
                const std::size_t row = all[*std::ranges::max_element(group)].row;
                throw m_table.error(row, *m_turnaround, fmt::format("has {} flights", group.size()),
                                    "a turnaround is one arrival and one departure");
            }
        }
    }

    void link_pair(std::size_t first, std::size_t second) {
        const Movement& one = m_movements.all[first];
        const Movement& other = m_movements.all[second];
        if (one.flight.type == other.flight.type) {
            throw m_table.error(std::max(one.row, other.row), *m_turnaround,
                                fmt::format("has two {}s, here and on line {}", to_string(one.flight.type),
                                            std::min(one.flight.line, other.flight.line)),
                                "a turnaround is one arrival and one departure");
        }
        const bool in_order = one.flight.type == FlightType::arrival;
        check_order(in_order ? one : other, in_order ? other : one);
        m_movements.link(first, second);
    }

    void check_order(const Movement& arrival, const Movement& departure) const {
        if (departure.flight.time > arrival.flight.time) {
            return;
        }
        throw Error{m_table.location(departure.row),
                    fmt::format("the turnaround of {} leaves at {}, {} it arrives at {}{}",
                                in_quotes(departure.flight.name), clock_time(departure.flight.time),
                                departure.flight.time < arrival.flight.time ? "before" : "just as",
                                clock_time(arrival.flight.time),
                                arrival.row == departure.row ? "" : fmt::format(" on line {}", arrival.flight.line)),
                    "for a departure on the next day, give dates, or write hours past 23 such as 25:10"};
    }

    const ScheduleHeadings& m_names = schedule_headings();
    const Table& m_table;
    LegColumns m_shared;
    LegColumns m_arrival;
    LegColumns m_departure;
    TableColumn m_type;
    TableColumn m_turnaround;
    TableColumn m_from;
    TableColumn m_to;
    CancelledRows m_cancelled;
    Calendar m_calendar;
    bool m_bare;
    Movements m_movements;
};

}  // namespace

Movements read_timetable(const Table& table, const ScheduleDialect& dialect) {
    return TimetableReader{table, dialect}.read();
}

}  // namespace scenario::schedule_tables
