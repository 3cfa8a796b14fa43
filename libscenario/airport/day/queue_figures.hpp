#pragma once

#include <scenario/airport.hpp>

#include <cmath>
#include <cstdint>
#include <vector>

#include "libscenario/airport/day/screening.hpp"

namespace scenario::airport {

inline constexpr journey::Seconds half_hour = 1800;

/// Counted from the first day's midnight.
[[nodiscard]] inline std::int64_t half_hour_of(journey::Seconds time) {
    return static_cast<std::int64_t>(std::floor(time / half_hour));
}

/// The least of the waits that `percent` of them do not pass. It reorders them, and gives 0 for none.
[[nodiscard]] double percentile(std::vector<double>& waits, double percent);

/// For a day that has ended.
[[nodiscard]] std::vector<CheckpointFigures> tally_queues(const Checkpoints& checkpoints, const Screening& screening);

}  // namespace scenario::airport
