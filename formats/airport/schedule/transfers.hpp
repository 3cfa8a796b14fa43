#pragma once

#include <scenario/formats/schedule.hpp>

#include "formats/airport/schedule/movements.hpp"

namespace scenario::schedule {

[[nodiscard]] Table open_transfer_table(const Source& source, const ScheduleDialect& dialect);

/// `movements` are those that the schedule was read from. A day that was not read from a table has none.
void add_transfers(const Table& table, const Movements& movements, Schedule& schedule, Reading& reading);

}  // namespace scenario::schedule
