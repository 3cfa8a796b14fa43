#pragma once

#include <scenario/crowd.hpp>
#include <scenario/layout.hpp>

#include <cstdint>
#include <functional>
#include <ostream>
#include <span>

#include "formats/crowd/agents.hpp"

namespace scenario {

/// Takes the agents as they are at the time `frame` / frames per second.
using FrameSink = std::function<void(std::uint64_t frame, std::span<const AgentState> agents)>;

/// An observer of a run that samples it at any rate. Between two steps, agents move in straight lines.
[[nodiscard]] std::function<void(const Crowd&)> sample_frames(double frames_per_second, double time_step,
                                                              FrameSink sink);

/// Writes PedPy's text, beginning with the header at once. Its IDs are whole numbers, so unless all the names are,
/// agents are numbered from 1.
[[nodiscard]] FrameSink trajectory_sink(std::ostream& out, const AgentNames& names, double frames_per_second);

/// Writes the stream that frames(5) describes, beginning with the header at once.
[[nodiscard]] FrameSink viewer_sink(std::ostream& out, const Layout& layout, const AgentNames& names,
                                    double frames_per_second);

}  // namespace scenario
