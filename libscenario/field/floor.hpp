#pragma once

#include <scenario/layout.hpp>

#include <vector>

namespace scenario::detail {

/// The boundary of the contour less its obstacles, in metres. The floor is on the positive side of every edge, and no
/// ring repeats a point.
[[nodiscard]] std::vector<Polygon> floor_rings(const Layout& layout, double metres_per_pixel);

[[nodiscard]] Polygon scaled(Polygon polygon, double factor);

}  // namespace scenario::detail
