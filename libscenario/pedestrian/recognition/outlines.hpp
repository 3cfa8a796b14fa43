#pragma once

#include <scenario/geometry.hpp>

#include "libscenario/pedestrian/recognition/runs.hpp"

namespace scenario::recognition {

/// A region with the fringe of its own colour that adjoins it.
[[nodiscard]] Runs with_fringe(const PixelRegion& region, const Runs& fringes);

/// The area of the smallest rotated rectangle that holds the outline's pixels whole.
[[nodiscard]] double size_of(const Polygon& outline);

/// Without the steps of slanted edges and the jitter of noisy ones. No pixel moves by more than about one.
[[nodiscard]] Polygon simplified(const Polygon& outline);

}  // namespace scenario::recognition
