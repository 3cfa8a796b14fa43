#pragma once

#include <scenario/schedule.hpp>

#include <cstddef>
#include <vector>

#include "formats/airport/schedule/movements.hpp"

namespace scenario::schedule {

/// Puts a gate table's `closed` column on the clock of these flights. Row i is about `gate_of_row[i]`.
void read_closures(const Table& table, std::size_t column, const std::vector<GateIndex>& gate_of_row,
                   const Movements& movements, std::vector<Gate>& gates, Reading& reading);

}  // namespace scenario::schedule
