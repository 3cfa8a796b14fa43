#pragma once

#include <scenario/formats/schedule.hpp>

#include <optional>
#include <string_view>

#include "formats/schedule/times.hpp"
#include "formats/table/table.hpp"

namespace scenario {

[[nodiscard]] Table open_table(const Source& source, const ScheduleDialect& dialect, std::vector<std::string> known);

/// Absent without a value. Throws Error for what is no date or time.
[[nodiscard]] std::optional<Stamp> read_stamp(const Table& table, std::size_t row, TableColumn column);

/// `arrival`, `ARR`, `Departure`, `D` and so on.
[[nodiscard]] std::optional<FlightType> parse_flight_type(std::string_view text);

}  // namespace scenario
