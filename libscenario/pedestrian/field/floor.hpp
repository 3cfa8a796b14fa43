#pragma once

#include <scenario/layout.hpp>

#include <vector>

// From the pixels of a layout that has a scale to metres.

namespace scenario::field {

/// The boundary of the contour less its obstacles. The floor is on the positive side of every edge, and no ring
/// repeats a point.
[[nodiscard]] std::vector<Polygon> floor_rings(const Layout& layout);

}  // namespace scenario::field
