#pragma once

#include <scenario/airport.hpp>
#include <scenario/formats/schedule.hpp>

#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "formats/io/table/table.hpp"
#include "libscenario/airport/day/checkpoints.hpp"

// The tables of checkpoints(5). Each reader throws Error for bad input, and leaves Table::report() to its caller.

namespace scenario::airport {

[[nodiscard]] Headings show_up_headings();
[[nodiscard]] ShowUp read_show_up(const Table& table, Reporter& reporter);
/// The curve for domestic flights of TSA's Planning Guidelines and Design Standards 7.0.
[[nodiscard]] ShowUp tsa_show_up();

struct CheckpointTable {
    std::vector<airport::Checkpoint> checkpoints;
    std::vector<std::pair<std::string, std::string>> assumed;  ///< The names and values of what it leaves out.
};

[[nodiscard]] Headings checkpoint_headings();
/// `flights` has read the schedule, unless that is a random day.
[[nodiscard]] CheckpointTable read_checkpoints(const Table& table, const Schedule& schedule,
                                               const ScheduleReader& flights, Reporter& reporter);

[[nodiscard]] Headings roster_headings();
/// Dates count from the schedule's first day.
void read_roster(const Table& table, const Schedule& schedule, std::vector<airport::Checkpoint>& checkpoints,
                 Reporter& reporter);
void write_roster(std::ostream& out, const std::vector<airport::Checkpoint>& checkpoints);

}  // namespace scenario::airport
