#pragma once

#include <scenario/crowd.hpp>
#include <scenario/field.hpp>

#include <array>
#include <span>

#include "formats/io/text/json.hpp"
#include "libscenario/base/study/study.hpp"

// What crowdsim reports of a building's exits and links.

namespace scenario::crowd {

/// An exit has the first three.
inline constexpr std::array throughput_names{"people", "last", "max_queue", "max_held"};
inline constexpr std::size_t exit_columns = 3;

/// The lists `exits` and `links` with what does not depend on a run: names, levels and sizes.
[[nodiscard]] Json describe_egress(const Field& field, const Egress& egress, double door_flow);

/// Row by row, in the order of `throughput_names`.
[[nodiscard]] study::Figures throughput_figures(std::span<const Throughput> throughput, std::size_t columns);

/// Adds the figures of one run to the entries of describe_egress().
void add_throughput(Json& report, const RunResult& result);

/// What is taken for granted about the exits and the links, as keys of a report's `assumed`.
[[nodiscard]] Json egress_assumptions(const Field& field, const Egress& egress, double door_flow);

}  // namespace scenario::crowd
