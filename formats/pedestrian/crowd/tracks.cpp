#include "formats/pedestrian/crowd/tracks.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

namespace scenario::crowd {
namespace {

/// Anybody slower than this, in metres a second, is shown as queueing.
constexpr double queueing_speed = 0.3;

/// A blank, and the metres to the millimetre. Whole numbers are several times quicker to format than real ones.
void append_metres(fmt::memory_buffer& text, double metres) {
    const long long millimetres = std::llround(metres * 1000);
    const long long size = std::abs(millimetres);
    fmt::format_to(fmt::appender{text}, FMT_COMPILE("{}{}.{:03}"), millimetres < 0 ? " -" : " ", size / 1000,
                   size % 1000);
}

}  // namespace

void FrameSampler::observe(const PeopleInside& crowd) {
    const double rounding = 1e-4 * m_time_step;
    const double after_last_step = std::max(0.0, crowd.time() - m_time_step + rounding);
    if (const auto due = static_cast<std::uint64_t>(std::ceil(after_last_step * m_rate)); due > m_next) {
        finish();
        m_next = due;
    }
    for (; static_cast<double>(m_next) / m_rate < crowd.time() + rounding; ++m_next) {
        std::vector<AgentState> agents = crowd.agents();
        if (const double ago = crowd.time() - static_cast<double>(m_next) / m_rate; ago > rounding) {
            std::erase_if(agents, [](const AgentState& agent) { return agent.walked == 0; });
            for (AgentState& agent : agents) {
                agent.position = agent.position - agent.velocity * ago;
            }
        }
        m_sink(m_next, agents);
        m_shows_people = !agents.empty();
    }
    m_emptied = m_shows_people && crowd.size() == 0;
}

void FrameSampler::finish() {
    if (std::exchange(m_emptied, false)) {
        m_sink(m_next++, {});
        m_shows_people = false;
    }
}

FrameSink trajectory_sink(std::ostream& out, const AgentNames& names, double frames_per_second) {
    out << fmt::format("# framerate: {} fps\n# id frame x/m y/m z/m\n", frames_per_second);
    return [&out, &names](std::uint64_t frame, std::span<const AgentState> agents) {
        fmt::memory_buffer text;
        for (const AgentState& agent : agents) {
            text.append(names.numeric() ? names[agent.id] : AgentNames{}[agent.id]);
            fmt::format_to(fmt::appender{text}, FMT_COMPILE(" {}"), frame);
            append_metres(text, agent.position.x);
            append_metres(text, agent.position.y);
            agent.height == 0 ? text.append(std::string_view{" 0"}) : append_metres(text, agent.height);
            text.push_back('\n');
        }
        out.write(text.data(), static_cast<std::streamsize>(text.size()));
    };
}

FrameSink viewer_sink(std::ostream& out, const Layout& layout, const AgentNames& names, double frames_per_second,
                      const std::optional<TownFrames>& town) {
    FrameHeader header{.frame_seconds = 1 / frames_per_second};
    if (town) {
        header.town = town->town;
    }
    auto write = [writer = std::make_shared<FrameWriter>(out, layout, header),
                  complete = town ? town->complete : nullptr](Frame& frame) {
        if (complete) {
            complete(frame);
        }
        writer->write(frame);
    };
    return [write, &names, frames_per_second, has_gaps = !town, next = std::uint64_t{}](
               std::uint64_t index, std::span<const AgentState> agents) mutable {
        Frame frame;
        for (next = has_gaps ? index : next; next < index; ++next) {
            frame.seconds = static_cast<double>(next) / frames_per_second;
            write(frame);
        }
        frame.seconds = static_cast<double>(next++) / frames_per_second;
        frame.passengers.reserve(agents.size());
        for (const AgentState& agent : agents) {
            const bool queueing =
                agent.on_link ? agent.velocity == Point{} : agent.walked > 0 && norm(agent.velocity) < queueing_speed;
            frame.passengers.push_back({names[agent.id],
                                        agent.position,
                                        queueing ? FramePassenger::State::queueing : FramePassenger::State::walking,
                                        {},
                                        agent.level});
        }
        write(frame);
    };
}

}  // namespace scenario::crowd
