#pragma once

#include <scenario/airport.hpp>

#include <cstddef>
#include <functional>
#include <optional>

namespace scenario::airport {

/// At every checkpoint and in every half hour, this percentile of the waits is below the limit.
struct WaitTarget {
    double percent{};
    Minutes limit{};
    /// The percentile is of all days together. Otherwise it is a mean over the days, weighted by their passengers.
    bool pooled{true};
};

/// How a roster does on days that it was not sized on.
struct RosterCheck {
    std::size_t days{};
    double share_in_time{1};   ///< Of all waits, those under the limit.
    std::size_t half_hours{};  ///< Those in which anybody joined a queue, counted for each checkpoint...
    std::size_t misses{};      ///< ...and those of them that miss the target.
    Minutes worst_wait{};      ///< The highest of their percentiles.
};

struct Sizing {
    WaitTarget target;
    std::size_t days{};
    double server_hours{};
    RosterCheck fresh;
};

/// Absent for a day that has the first day's schedule.
using LaterSchedule = std::function<std::optional<Schedule>(std::size_t day)>;

/// Gives the checkpoints of `conditions` a roster by the half hour that meets the target on the first days, and
/// misses it with one server fewer anywhere. Those are `days` days, or 30 if that is more and fits in memory. It uses
/// the walk model, and the schedule's own plan.
[[nodiscard]] Sizing size_roster(Conditions& conditions, const Schedule& schedule, const LaterSchedule& later,
                                 std::size_t days, WaitTarget target, Reporter& reporter);

}  // namespace scenario::airport
