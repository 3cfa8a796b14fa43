#pragma once

#include <scenario/formats/source.hpp>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "formats/town/gis/crs.hpp"
#include "libscenario/pedestrian/layout/floor_plan.hpp"

namespace scenario::layout {

enum class Format { geojson, geopackage, shapefile, osm, dxf, wkt };

/// A folder, which has no bytes, counts as one of Shapefiles.
[[nodiscard]] std::optional<Format> format_of(const Source& source);

/// An attribute by its name in lower case. Empty if there is none.
using Attributes = std::function<std::string(const std::string&)>;

/// One feature as the file has it. Its `feature` has a label and some geometry, but no kind or name yet.
struct Record {
    Feature feature;
    std::string layer;
    Attributes attributes;  ///< Valid only during the visit.
    const gis::Crs* crs{};  ///< Likewise. Null if the file states none.
};

/// Throws Error if the file is damaged.
void read_records(const Source& source, Format format, const std::function<void(Record)>& visit);

/// What a DXF drawing's header says. Absent if it names no unit.
[[nodiscard]] std::optional<double> dxf_metres_per_unit(const Source& source);

}  // namespace scenario::layout
