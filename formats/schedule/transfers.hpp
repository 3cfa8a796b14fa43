#pragma once

#include <scenario/formats/schedule.hpp>

#include <string>
#include <vector>

#include "formats/table/table.hpp"

namespace scenario::schedule_tables {

/// What a transfer may call a schedule's flights, besides their own names.
struct FlightAliases {
    std::vector<std::string> turnarounds;  ///< By flight; may be empty.
    std::vector<std::string> skipped;      ///< Flights that were cancelled, and so are not in the schedule.
};

[[nodiscard]] Table open_transfer_table(const Source& source, const ScheduleDialect& dialect);

void add_transfers(const Table& table, const FlightAliases& aliases, DateOrder order, Schedule& schedule,
                   Reporter& reporter);

}  // namespace scenario::schedule_tables
