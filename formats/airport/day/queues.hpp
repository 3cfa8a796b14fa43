#pragma once

#include <scenario/airport.hpp>
#include <scenario/checkpoints.hpp>

#include <cstddef>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "formats/airport/day/study.hpp"
#include "formats/io/text/json.hpp"

// What a study records of checkpoints, and its outputs about them.

namespace scenario::airport {

/// Study::tables has these two after the others: one row for each checkpoint, and one for each half hour and
/// checkpoint.
[[nodiscard]] std::vector<study::Breakdown> blank_queue_tables();
/// No queue of any day of the study begins before `earliest`, which lines up the rows of the days.
void record_queues(const Day& day, Minutes earliest, study::Record& record);

/// The report's `checkpoints`.
[[nodiscard]] Json checkpoints_json(const study::Study& study, const study::Summary& summary);
void write_queue_table(std::ostream& out, const GateStudy& study, const study::Summary& summary);

/// Means over the replications, for those who join a queue in one half hour. The waits are weighted by passengers.
struct QueueRow {
    Minutes from{};
    Minutes until{};
    double passengers{};
    double servers{};
    std::optional<Minutes> mean_wait;
    std::optional<Minutes> p95_wait;
    double max_queue{};
};
[[nodiscard]] std::vector<QueueRow> queue_rows(const GateStudy& study, const study::Summary& summary,
                                               std::size_t checkpoint);

[[nodiscard]] Json sizing_json(const Sizing& sizing);
/// The roster's cost, and how it does on fresh days.
[[nodiscard]] std::string sizing_words(const Sizing& sizing);
/// A sentence, with no full stop, for each checkpoint that cannot meet the target, or needs more servers than it has.
[[nodiscard]] std::vector<std::string> sizing_faults(const Sizing& sizing, std::optional<std::int32_t> first_day);

/// The page's section, or nothing without checkpoints.
[[nodiscard]] std::string checkpoint_section(const GateStudy& study, const study::Summary& summary);

}  // namespace scenario::airport
