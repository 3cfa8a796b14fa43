#pragma once

#include <scenario/formats/source.hpp>

#include <string>

namespace scenario::gis {

/// Whether a path names a GIS file or a folder of them, and so no table. It judges by the name.
[[nodiscard]] bool is_gis_path(const std::string& path);

/// The features of a GIS file as CSV: the column `point`, in degrees if the file states its CRS, and then their fields.
/// An area gives a point inside it. Of several layers it takes the one named `layer`, or else the only one of points.
/// `encoding` is for text that is not UTF-8.
[[nodiscard]] Source read_point_table(const std::string& path, const std::string& layer, const std::string& encoding);

}  // namespace scenario::gis
