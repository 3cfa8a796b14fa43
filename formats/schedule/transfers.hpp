#pragma once

#include <scenario/formats/schedule.hpp>

#include <string>
#include <vector>

#include "formats/schedule/sheet.hpp"

namespace scenario {

/// What a transfer may call a schedule's flights, besides their own names.
struct FlightAliases {
    std::vector<std::string> turnarounds;  ///< By flight; may be empty.
    std::vector<std::string> skipped;      ///< Flights that were cancelled, and so are not in the schedule.
};

[[nodiscard]] Table open_transfer_sheet(const Source& source, const ScheduleDialect& dialect);

void add_transfers(const Table& table, const FlightAliases& aliases, DateOrder order, Schedule& schedule,
                   Reporter& reporter);

}  // namespace scenario
