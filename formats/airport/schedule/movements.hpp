#pragma once

#include <scenario/formats/schedule.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/airport/schedule/times.hpp"
#include "formats/io/table/table.hpp"

namespace scenario::schedule {

/// What the steps of reading share.
struct Reading {
    ScheduleDialect dialect;
    Reporter& reporter;
    std::set<std::string_view> used;  ///< The settings that have had an effect.

    void note_use(const DateReader& date_reader);
};

/// A flight as a row gives it, before its gate is looked up.
struct Movement {
    Flight flight;  ///< Its time counts from the midnight of `day`, until count_from_first_day().
    std::size_t row{};
    std::optional<std::int32_t> day;
    std::optional<Minutes> utc_offset;
    std::optional<std::size_t> partner;  ///< The other movement of its turnaround.
    Minutes late_aircraft{};             ///< The part of a departure's delay that its late arrival caused.
    bool named_turnaround{};             ///< The `turnaround` column gave it its partner.
    bool linked_by_tail{};
    std::vector<std::size_t> codeshare_rows;

    /// Its own row, unless only a codeshare's has a value in this column.
    [[nodiscard]] std::size_t row_with(const Table& table, TableColumn column) const;
};

/// The flights of a table, in its order.
struct Movements {
    std::vector<Movement> all;
    std::optional<std::int32_t> first_day;
    std::optional<Minutes> utc_offset;  ///< Of the schedule's clock.
    DateOrder date_order{};
    std::vector<std::size_t> ruled_columns;  ///< Those that a gate table has rules for, so that they suit any plan.
    bool timed{true};                        ///< False for a bare plan.
    std::vector<std::string> skipped;        ///< The names of flights that were cancelled or diverted.
    std::size_t diverted{};
    bool names_aircraft{};  ///< Some flight has a tail number or a type.
    std::vector<std::pair<std::string, std::string>> assumed;

    /// Throws Error past the limit on flights.
    void add(Movement movement, const Table& table);
    /// Puts all times on one clock. Throws Error if only some have dates, or they span too long.
    void count_from_first_day(const Table& table);
    void link(std::size_t one, std::size_t other);
};

/// Reads a table that has a flight, a turnaround or a leg between two airports in each row.
[[nodiscard]] Movements read_timetable(const Table& table, Reading& reading);
/// Whether each row of such a table is a leg, of which the dialect's airport has one end or none.
[[nodiscard]] bool is_table_of_legs(const Table& table, const ScheduleDialect& dialect);

/// Whether each row is a leg as US statistics list them.
[[nodiscard]] bool is_on_time_table(const Table& table, const ScheduleDialect& dialect);
[[nodiscard]] Movements read_on_time_table(const Table& table, Reading& reading);

[[nodiscard]] DelaySamples read_delay_samples(const Table& table, Reading& reading);
[[nodiscard]] DelaySamples delays_of(const Movements& movements);
/// Makes unknown each delay that only a wrong date can have caused.
void forget_impossible_delays(Movements& movements, const Table& table, Reporter& reporter);

/// Which end of each leg is at the dialect's airport.
class LegEnds {
public:
    /// Throws Error if the dialect names no airport, or one that no leg has.
    LegEnds(const Table& table, std::size_t origin, std::size_t destination, Reading& reading);
    /// Absent for a leg between two other airports, which is listed as skipped.
    [[nodiscard]] std::optional<FlightType> type(std::size_t row) const;

private:
    [[nodiscard]] bool is_here(std::size_t row, std::size_t column) const;
    [[nodiscard]] std::string busiest_airports(std::size_t most) const;

    const Table& m_table;
    std::size_t m_origin;
    std::size_t m_destination;
    std::string m_airport;
};

/// Whether a row's status, remark or `cancelled` column says that it was cancelled.
class CancelledRows {
public:
    explicit CancelledRows(const Table& table);
    [[nodiscard]] bool contains(std::size_t row) const;

private:
    const Table& m_table;
    TableColumn m_status;
    TableColumn m_remark;
    TableColumn m_cancelled;
};

[[nodiscard]] Table open_table(const Source& source, const ScheduleDialect& dialect, Headings known);

/// Where an arrival comes from, or a departure goes to.
[[nodiscard]] inline const std::string& far_end(const Flight& flight) {
    return flight.type == FlightType::arrival ? flight.from : flight.to;
}

/// `arrival`, `ARR`, `Departure`, `D` and so on.
[[nodiscard]] std::optional<FlightType> parse_flight_type(std::string_view text);
/// Throws Error for a cell that is neither kind of flight.
[[nodiscard]] FlightType read_flight_type(const Table& table, std::size_t row, std::size_t column);
/// Minutes, or a duration such as `0:45:00`.
[[nodiscard]] std::optional<Minutes> read_delay(const Table& table, std::size_t row, TableColumn column);

}  // namespace scenario::schedule
