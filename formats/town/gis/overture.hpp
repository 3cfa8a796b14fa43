#pragma once

#include <vector>

#include "formats/town/gis/osm/osm.hpp"

// Overture Maps' buildings and segments, put into OpenStreetMap's terms.

class OGRLayer;

namespace scenario::gis {

/// Whether the layer has Overture's fields.
[[nodiscard]] bool is_overture(OGRLayer& layer);

/// The feature with OpenStreetMap's tags in front of its own. A segment is cut where one of its rules begins or ends.
[[nodiscard]] std::vector<osm::Feature> from_overture(osm::Feature feature, bool in_degrees);

}  // namespace scenario::gis
