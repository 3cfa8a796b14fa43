#pragma once

#include <limits>
#include <vector>

namespace scenario::journey {

using Seconds = double;
inline constexpr Seconds never = std::numeric_limits<Seconds>::infinity();

/// How many servers are open at each time.
struct Roster {
    struct Change {
        Seconds from{};  ///< Whole seconds.
        int servers{};
    };
    /// A time in which the number stays the same.
    struct Shift {
        Seconds from{never};
        Seconds until{-never};
        int servers{};
    };

    /// A shift without servers lasts until some open.
    [[nodiscard]] Shift at(Seconds time) const;
    [[nodiscard]] bool ever_opens() const;
    /// The sum of the time that each server is open.
    [[nodiscard]] Seconds server_time(Seconds from, Seconds until) const;

    int servers{};                ///< Before the first change.
    std::vector<Change> changes;  ///< In order.
    Seconds period{};             ///< The changes repeat after this, which is longer than they span.
};

}  // namespace scenario::journey
