#pragma once

#include <scenario/checkpoints.hpp>
#include <scenario/formats/schedule.hpp>

#include <ostream>
#include <string>
#include <utility>
#include <vector>

// The tables of checkpoints(5). Each reader throws Error for bad input.

namespace scenario::airport {

[[nodiscard]] ShowUp read_show_up(const Source& source, Reporter& reporter);
/// The curve for domestic flights of TSA's Planning Guidelines and Design Standards 7.0.
[[nodiscard]] ShowUp tsa_show_up();

struct CheckpointTable {
    std::vector<Checkpoint> checkpoints;
    std::vector<std::pair<std::string, std::string>> assumed;  ///< The names and values of what it leaves out.
};

/// `flights` has read the schedule, unless that is a random day.
[[nodiscard]] CheckpointTable read_checkpoints(const Source& source, const Schedule& schedule,
                                               const ScheduleReader& flights, Reporter& reporter);

/// Dates count from the schedule's first day. It is laid over any roster that the checkpoints have.
void read_roster(const Source& source, const Schedule& schedule, std::vector<Checkpoint>& checkpoints,
                 Reporter& reporter);
/// The rows that hold at any time of the period.
void write_roster(std::ostream& out, const std::vector<Checkpoint>& checkpoints, Period period = all_time);

}  // namespace scenario::airport
