#pragma once

#include <scenario/crowd.hpp>
#include <scenario/field.hpp>

#include <ostream>

#include "formats/crowd/agents.hpp"
#include "formats/text/json.hpp"

namespace scenario {

/// The report that crowdsim(1) describes.
[[nodiscard]] Json crowd_report(const Field& field, const Agents& agents, const RunResult& result);

/// CSV `id,time` in the agents' order, with no time for those who did not arrive.
void write_arrivals(std::ostream& out, const Agents& agents, const RunResult& result);

/// Warns of those who cannot arrive: who they are, and where.
void warn_of_stranded(const Field& field, const Agents& agents, const RunResult& result, Reporter& reporter);

}  // namespace scenario
