#pragma once

#include <scenario/schedule.hpp>

#include <ostream>

#include "formats/airport/schedule/movements.hpp"

namespace scenario::schedule {

/// Writes the table that gave `movements` as CSV, with the plan's gates.
void write_plan(std::ostream& out, const Table& table, const Movements& movements, const Schedule& schedule,
                const Plan& plan, Reporter& reporter);

}  // namespace scenario::schedule
