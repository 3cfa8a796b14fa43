#pragma once

#include <vector>

#include "formats/town/gis/osm/osm.hpp"

namespace scenario::gis {

/// The stretches of a line that lie within a box.
[[nodiscard]] std::vector<osm::Line> stretches_within(osm::Line line, const Box& box);

}  // namespace scenario::gis
