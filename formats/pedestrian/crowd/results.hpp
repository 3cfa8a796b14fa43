#pragma once

#include <scenario/crowd.hpp>
#include <scenario/field.hpp>

#include <span>
#include <string>
#include <vector>

#include "formats/io/text/json.hpp"
#include "formats/pedestrian/crowd/agents.hpp"
#include "libscenario/pedestrian/crowd/counting_lines.hpp"

namespace scenario::crowd {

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
