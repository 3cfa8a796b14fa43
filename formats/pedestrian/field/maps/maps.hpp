#pragma once

#include <scenario/field.hpp>

#include <ostream>
#include <vector>

#include "formats/io/gdal/geotiff.hpp"
#include "formats/io/gdal/picture.hpp"

// Fields as pictures and GeoTIFFs. They are apart from the field file, whose readers do not load GDAL.

namespace scenario {

/// What it costs to reach one goal from each cell, in metres. It is infinite where there is no way.
using CostMap = std::vector<float>;

/// A raster with no bands yet, whose corner is at `origin` in layout metres. It has the layout's place on the earth,
/// or else layout metres as its coordinates.
[[nodiscard]] Raster raster_over(const FieldSummary& field, Point origin, double cell_metres, int width, int height);

/// A band for each named goal that has costs. Throws Error if the box around the floor has over 500 million cells.
void write_cost_geotiff(std::ostream& out, const Field& field, const std::vector<CostMap>& costs);

/// The costs to one goal as colours, under the paths to it from the other goals and from all over the floor.
[[nodiscard]] Picture draw_field(const Field& field, GoalIndex goal, const CostMap& costs);

}  // namespace scenario
