#pragma once

#include <scenario/formats/source.hpp>

#include <string_view>

#include "formats/io/gdal/gdal.hpp"

// The buildings of CityGML 1.0 to 3.0. GDAL's driver is not used, since it gives each building only the last geometry
// that it lists, which may be one wall, and none to a building that is made of parts.

namespace scenario::gis {

/// Judges by the first few kilobytes of a file.
[[nodiscard]] bool is_city_gml(std::string_view head);

/// Adds a file's buildings to the layer `Building` of a dataset in memory, which it makes if `city` is null. A city is
/// published as many such files. Each building has the faces that show its footprint best, and its attributes as
/// fields.
void add_city_gml(const Source& source, Dataset& city);

}  // namespace scenario::gis
