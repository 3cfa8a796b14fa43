#pragma once

#include <scenario/evacuation/queue_model.hpp>

#include <cstdint>
#include <ostream>
#include <span>
#include <vector>

#include "formats/town/evacuation/records.hpp"

// Whom a hazard catches, as a study keeps and reports it.

namespace scenario::evacuation {

enum AgeColumn : std::uint8_t { age_people, age_caught };
enum ExposureColumn : std::uint8_t { exposed_in_path, exposed_start_outside, exposed_end_outside };
enum LeavingColumn : std::uint8_t { leaving_reached_at, leaving_leave_by, leaving_no_way };

/// The study's tables from `ages_table` on.
[[nodiscard]] std::vector<study::Breakdown> hazard_tables();

/// Adds the caught by age, and who is in the hazard's path or off its map. If the study lists the roads, it adds the
/// caught of each building and then of each road too.
void add_hazard_figures(study::Record& record, const EvacuationStudy& study, const Evacuees& evacuees,
                        std::span<const Shelter> shelters, const Result& result);
/// The rows of `leaving_table`, for somebody who walks at `speed` m/s.
[[nodiscard]] study::Figures leaving_figures(const QueueModel& model, std::span<const Shelter> shelters, double speed);

/// The report's `hazard`.
[[nodiscard]] Json hazard_json(const EvacuationStudy& study, const study::Summary& summary);
void write_delays(std::ostream& out, const EvacuationStudy& study, const study::Summary& summary);

/// For each party, where it halted. It is empty without a hazard.
[[nodiscard]] std::vector<std::optional<Point>> halts_of_parties(const Evacuees& evacuees, const Result& result);

}  // namespace scenario::evacuation
