#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "libscenario/pedestrian/recognition/runs.hpp"

namespace scenario::recognition {

/// The rows that a thread takes at a time.
inline constexpr std::size_t band_rows = 64;

/// A 3 x 3 opening of every label at once: the pixels that lie in some such square of their own label.
/// `row(y)` gives the runs of one row, each as long as it can be, and may be called from any thread.
[[nodiscard]] Runs opened(int height, const std::function<std::vector<Run>(int)>& row);

}  // namespace scenario::recognition
