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

inline constexpr std::array crowd_metric_names{"agents",         "arrived",  "unreachable",      "stuck",
                                               "unfinished",     "end_time", "mean_travel_time", "median_travel_time",
                                               "max_travel_time"};
inline constexpr std::array count_names{"people", "forward", "backward", "first", "last", "flow", "flow_per_metre"};

/// In the order of those names, and rounded as a report has them. The counts run line by line.
[[nodiscard]] study::Figures crowd_metrics(std::span<const Trip> trips, const RunResult& result);
[[nodiscard]] study::Figures count_figures(const std::vector<CountingLine>& lines,
                                           const std::vector<LineCount>& counts);

/// The report that crowdsim(1) describes.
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
