#pragma once

#include <scenario/crowd.hpp>
#include <scenario/layout.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <ostream>
#include <span>
#include <utility>

#include "formats/pedestrian/crowd/agents.hpp"
#include "formats/report/frames/frames.hpp"

namespace scenario::crowd {

/// Takes the agents as they are at the time `frame` / frames per second.
using FrameSink = std::function<void(std::uint64_t frame, std::span<const AgentState> agents)>;

/// Samples a run at any rate. Between two steps, agents move in straight lines. Time in which the floor is empty is
/// left out, except for its first frame.
class FrameSampler {
public:
    FrameSampler(double frames_per_second, double time_step, FrameSink sink)
        : m_rate{frames_per_second}, m_time_step{time_step}, m_sink{std::move(sink)} {}

    void observe(const PeopleInside& crowd);
    /// Call it when the run has ended.
    void finish();

private:
    double m_rate;
    double m_time_step;
    FrameSink m_sink;
    std::uint64_t m_next{};
    bool m_shows_people{};  ///< In the last frame.
    bool m_emptied{};       ///< Since then.
};

/// Writes PedPy's text, beginning with the header at once. Its IDs are whole numbers, so unless all the names are,
/// agents are numbered from 1.
[[nodiscard]] FrameSink trajectory_sink(std::ostream& out, const AgentNames& names, double frames_per_second);

/// An evacuation's part of the stream.
struct TownFrames {
    FrameTown town;
    std::function<void(Frame&)> complete;
};

/// Writes the stream that frames(5) describes, beginning with the header at once. A town's has no gaps in time.
[[nodiscard]] FrameSink viewer_sink(std::ostream& out, const Layout& layout, const AgentNames& names,
                                    double frames_per_second, const std::optional<TownFrames>& town = {});

}  // namespace scenario::crowd
