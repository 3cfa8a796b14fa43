#include "tools/simview/playback/broadcast.hpp"

#include <algorithm>

namespace scenario::view {

void Broadcast::tick(Clock::time_point now) {
    const Timeline::Status status = m_timeline.status();
    if (now < m_due || status.frames == 0) {
        return;
    }
    // A late tick is made up for, but a long hold-up is not followed by a burst.
    const auto period = std::chrono::round<Clock::duration>(std::chrono::duration<double>{1 / m_pace.fps});
    const bool in_step = m_frame && now - m_due < std::chrono::milliseconds{250};
    m_due = (in_step ? m_due : now) + period;

    if (const std::size_t index = advance(status); !m_frame || index != m_index) {
        m_index = index;
        m_frame = std::make_shared<const std::string>(m_timeline.read(index, Timeline::Encoding::json));
    }
}

std::size_t Broadcast::advance(const Timeline::Status& status) {
    const std::size_t last = status.frames - 1;
    if (!m_frame || (m_pace.loop && status.complete && m_index == last)) {
        m_seconds = m_timeline.seconds(0);
        return 0;
    }
    if (!m_pace.speed) {
        return std::min(m_index + 1, last);
    }
    // Times are written to the millisecond, so the sum of the steps may fall just short of a frame's own.
    constexpr double rounding_seconds = 0.0006;
    m_seconds = std::min(m_seconds + *m_pace.speed / m_pace.fps, m_timeline.seconds(last));
    return m_timeline.index_at(m_seconds + rounding_seconds);
}

}  // namespace scenario::view
