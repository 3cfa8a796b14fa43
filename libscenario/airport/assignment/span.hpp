#pragma once

#include <scenario/schedule.hpp>

#include <cmath>
#include <cstdint>

namespace scenario::assignment {

/// Whole milliseconds, as in the simulation, so that stays which just touch never clash by rounding.
using Ticks = std::int64_t;

[[nodiscard]] inline Ticks to_ticks(Minutes time) {
    return std::llround(time * 60'000);
}

/// When a stay holds its gate by the schedule.
struct Span {
    Ticks start{};
    Ticks end{};
    /// Where a search back in time may stop: `end`, or that of an earlier stay with which it may clash, if later.
    Ticks reach{end};

    [[nodiscard]] bool meets(const Span& other, Ticks gap) const {
        return start < other.end + gap && other.start < end + gap;
    }
};

[[nodiscard]] inline Span to_span(const Period& period) {
    return {to_ticks(period.start), to_ticks(period.end)};
}

}  // namespace scenario::assignment
