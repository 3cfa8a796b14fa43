#pragma once

#include <scenario/formats/source.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "libscenario/pedestrian/layout/floor_plan.hpp"

// Floor plans as GeoJSON, GeoPackage, Shapefile, OpenStreetMap, IMDF, DXF or WKT.

namespace scenario::layout {

/// The words for the kinds, as a plan or a user writes them.
[[nodiscard]] const std::vector<std::pair<std::string, Kind>>& kind_words();

struct ReadOptions {
    /// The kind of all that has this layer, this word as its `kind`, this tag, or this `key=value`.
    /// With no kind, it is left out.
    std::vector<std::pair<std::optional<Kind>, std::string>> layers;
    std::optional<std::string> level;
    /// In place of what the file says. At most one of the two is given.
    std::optional<std::string> crs;
    std::optional<double> metres_per_unit;
    std::vector<Feature> additions;  ///< In the plan's own coordinates.
};

/// The one file inside a zip, gzip, bzip2 or xz file. Any other source stays as it is.
[[nodiscard]] Source unpacked(Source source);

/// Whether the bytes are in one of the formats.
[[nodiscard]] bool is_plan(const Source& source);

/// Shapefiles and unpacked IMDF are several files, so they are read from the file or folder that `source` names.
[[nodiscard]] FloorPlan read_plan(const Source& source, const ReadOptions& options, Reporter& reporter);

}  // namespace scenario::layout
