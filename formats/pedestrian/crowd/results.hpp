#pragma once

#include <scenario/crowd.hpp>
#include <scenario/field.hpp>

#include <array>
#include <span>
#include <string>
#include <vector>

#include "formats/io/text/json.hpp"
#include "formats/pedestrian/crowd/agents.hpp"
#include "libscenario/base/study/study.hpp"
#include "libscenario/pedestrian/crowd/counting_lines.hpp"

namespace scenario::crowd {

/// Reports round times and places so.
[[nodiscard]] double to_thousandths(double value);

inline constexpr std::array crowd_metric_names{"agents",         "arrived",  "unreachable",      "stuck",
                                               "unfinished",     "end_time", "mean_travel_time", "median_travel_time",
                                               "max_travel_time"};
/// By when half, nine tenths and all have arrived. They follow the other metrics, unless a town's own do.
inline constexpr std::array share_time_names{"t50", "t90", "t100"};
inline constexpr std::array count_names{"people", "forward", "backward", "first", "last", "flow", "flow_per_metre"};

/// In the order of those names, and rounded as a report has them. The counts run line by line.
[[nodiscard]] study::Figures crowd_metrics(std::span<const Trip> trips, const RunResult& result);
[[nodiscard]] study::Figures count_figures(const std::vector<CountingLine>& lines,
                                           const std::vector<LineCount>& counts);

/// The time by which each percentage have arrived, of those who have a way. Absent if they never have.
[[nodiscard]] study::Figures share_times(const RunResult& result, std::span<const int> percentages);
/// In the order of `share_time_names`.
[[nodiscard]] study::Figures share_times(const RunResult& result);

/// The report that crowdsim(1) describes, without the keys of those times, of exits and of links.
[[nodiscard]] Json crowd_report(const Field& field, const AgentNames& names, std::span<const Trip> trips,
                                const RunResult& result);

/// The value of its key `counts`.
[[nodiscard]] Json counts_report(const std::vector<CountingLine>& lines, const std::vector<LineCount>& counts);

/// A CSV row `id,time` for each agent, after `prefix`. The time is empty for those who did not arrive.
[[nodiscard]] std::string arrival_rows(const AgentNames& names, const RunResult& result,
                                       const std::string& prefix = {});

/// Warns of those who cannot arrive: who they are, and where.
void warn_of_stranded(const Field& field, const AgentNames& names, std::span<const Trip> trips, const RunResult& result,
                      Reporter& reporter);

}  // namespace scenario::crowd
