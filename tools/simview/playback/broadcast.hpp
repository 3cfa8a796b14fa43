#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "tools/simview/playback/site.hpp"
#include "tools/simview/playback/timeline.hpp"

namespace scenario::view {

struct Pace {
    double fps{30};
    std::optional<double> speed;  ///< Simulated seconds in a real one. When absent, every frame is sent.
    bool loop{};
};

/// The one clock that all clients of the original's protocol share. It starts at the first frame when it is made.
class Broadcast {
public:
    Broadcast(const Timeline& timeline, const Pace& pace) : m_timeline{timeline}, m_pace{pace} {}

    /// Moves on if a frame is due.
    void tick(Clock::time_point now);
    [[nodiscard]] Clock::time_point due() const { return m_due; }

    /// Null until the first has come. It is another pointer whenever the broadcast has moved on.
    [[nodiscard]] const std::shared_ptr<const std::string>& frame() const { return m_frame; }

private:
    [[nodiscard]] std::size_t advance(const Timeline::Status& status);

    const Timeline& m_timeline;
    Pace m_pace;
    Clock::time_point m_due;
    double m_seconds{};
    std::size_t m_index{};
    std::shared_ptr<const std::string> m_frame;
};

}  // namespace scenario::view
