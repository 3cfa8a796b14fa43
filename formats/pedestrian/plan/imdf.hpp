#pragma once

#include "formats/pedestrian/plan/records.hpp"

// The Indoor Mapping Data Format, OGC 20-094.

namespace scenario::layout {

/// Whether the source is an archive or a folder with `unit.geojson`, or such a file by itself.
[[nodiscard]] bool is_imdf(const Source& source);

/// A record's layer is its category.
void read_imdf(const Source& source, Reporter& reporter, const RecordVisitor& visit);

}  // namespace scenario::layout
