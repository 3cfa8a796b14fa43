#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "formats/schedule/headings.hpp"
#include "formats/schedule/movements.hpp"
#include "libscenario/core/words.hpp"
#include "libscenario/schedule/names.hpp"

namespace scenario::schedule_tables {
namespace {

class OnTimeReader {
public:
    OnTimeReader(const Table& table, const ScheduleDialect& dialect)
        : m_table{table},
          m_dialect{dialect},
          m_calendar{dialect.date_order == DateOrder::unknown ? DateOrder::month_day_year : dialect.date_order} {}

    Movements read() {
        if (m_dialect.airport.empty()) {
            throw Error{m_table.header_location(), "this is a US on-time table, of flights between airports",
                        "say whose flights to take, such as `airport` " + busiest_airports(1)};
        }
        const std::string airport = lower_case(trim(m_dialect.airport));
        for (std::size_t row = 0; row < m_table.rows(); ++row) {
            if (lower_case(m_table.text(row, m_origin)) == airport) {
                add(row, FlightType::departure);
            } else if (lower_case(m_table.text(row, m_destination)) == airport) {
                add(row, FlightType::arrival);
            }
        }
        if (m_movements.all.empty() && m_movements.skipped.empty()) {
            throw Error{m_table.header_location(),
                        fmt::format("no flight goes to or from {}", in_quotes(m_dialect.airport)),
                        "`airport` takes a code from the table, such as " + busiest_airports(8)};
        }
        m_movements.count_from_first_day(m_table);
        if (m_dialect.link) {
            link_by_tail();
        }
        return std::move(m_movements);
    }

private:
    [[nodiscard]] std::string busiest_airports(std::size_t most) const {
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

    [[nodiscard]] std::optional<std::int32_t> day(std::size_t row) const {
        if (m_year && m_month && m_day) {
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
        return m_calendar.day(read_stamp(m_table, row, column).value_or(Stamp{}), m_table.text(row, column),
                              m_table.location(row));
    }

    /// Joins each arrival to its aircraft's next flight, if that is a departure soon after.
    void link_by_tail() {
        auto& all = m_movements.all;
        std::vector<std::tuple<std::string, Minutes, std::size_t>> order;
        for (std::size_t index = 0; index < all.size(); ++index) {
            if (std::string tail = loose_name(m_table.value(all[index].row, m_tail)); !tail.empty() && tail != "0") {
                order.emplace_back(std::move(tail), all[index].flight.time, index);
            }
        }
        std::ranges::sort(order);
        for (std::size_t next = 1; next < order.size(); ++next) {
            const auto& [tail, time, index] = order[next - 1];
            const auto& [next_tail, next_time, next_index] = order[next];
            if (tail == next_tail && all[index].flight.type == FlightType::arrival &&
                all[next_index].flight.type == FlightType::departure && next_time > time &&
                next_time - time <= m_dialect.max_turn) {
                m_movements.link(index, next_index);
            }
        }
    }

    const ScheduleHeadings& m_names = schedule_headings();
    const Table& m_table;
    const ScheduleDialect& m_dialect;
    Calendar m_calendar;
    CancelledRows m_cancelled{m_table};
    std::size_t m_origin = m_table.require(m_names.origin);
    std::size_t m_destination = m_table.require(m_names.destination);
    std::size_t m_departure_time = m_table.require(m_names.planned_departure);
    TableColumn m_arrival_time = m_table.find(m_names.planned_arrival);
    TableColumn m_length = m_table.find(m_names.planned_length);
    TableColumn m_year = m_table.find(m_names.year);
    TableColumn m_month = m_table.find(m_names.month);
    TableColumn m_day = m_table.find(m_names.day);
    TableColumn m_date = m_table.find(m_names.date);
    TableColumn m_airline = m_table.find(m_names.airline);
    TableColumn m_number = m_table.find(m_names.number);
    TableColumn m_tail = m_table.find(m_names.tail);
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
    if (!table.find(names.origin) || !table.find(names.destination) || !table.find(names.planned_departure) ||
        (table.peek({"type"}) && table.peek({"time"}))) {
        return false;
    }
    // A table of turnarounds may have a `scheduled departure` too.
    return !dialect.airport.empty() || table.peek({"crs_dep_time", "sched_dep_time"});
}

Movements read_on_time_table(const Table& table, const ScheduleDialect& dialect) {
    return OnTimeReader{table, dialect}.read();
}

}  // namespace scenario::schedule_tables
