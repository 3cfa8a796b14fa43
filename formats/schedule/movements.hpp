#pragma once

#include <scenario/formats/schedule.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/schedule/times.hpp"

namespace scenario::schedule_tables {

/// A flight as a row gives it, before its gate is looked up.
struct Movement {
    Flight flight;  ///< Its time counts from the midnight of `day`, until count_from_first_day().
    std::size_t row{};
    std::optional<std::int32_t> day;
    std::optional<Minutes> utc_offset;
    std::optional<std::size_t> partner;  ///< The other movement of its turnaround.
    Minutes late_aircraft{};             ///< The part of a departure's delay that its late arrival caused.
};

/// The flights of a table, in its order.
struct Movements {
    std::vector<Movement> all;
    std::optional<std::int32_t> first_day;
    DateOrder date_order{};
    std::vector<std::string> skipped;  ///< The names of flights that were cancelled or diverted.
    std::size_t diverted{};

    /// Throws Error past the limit on flights.
    void add(Movement movement, const Table& table);
    /// Puts all times on one clock. Throws Error if only some have dates, or they span too long.
    void count_from_first_day(const Table& table);
    void link(std::size_t one, std::size_t other);
};

/// Reads a table that has a flight or a turnaround in each row.
[[nodiscard]] Movements read_timetable(const Table& table, const ScheduleDialect& dialect);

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

/// `arrival`, `ARR`, `Departure`, `D` and so on.
[[nodiscard]] std::optional<FlightType> parse_flight_type(std::string_view text);
/// Throws Error for a cell that is neither kind of flight.
[[nodiscard]] FlightType read_flight_type(const Table& table, std::size_t row, std::size_t column);
[[nodiscard]] std::optional<Minutes> read_delay(const Table& table, std::size_t row, TableColumn column);

/// Whether each row is a flight between two airports, as US statistics list them.
[[nodiscard]] bool is_on_time_table(const Table& table, const ScheduleDialect& dialect);
[[nodiscard]] Movements read_on_time_table(const Table& table, const ScheduleDialect& dialect);

}  // namespace scenario::schedule_tables
