#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/geometry.hpp>

#include <ogr_spatialref.h>

#include <memory>
#include <optional>
#include <span>
#include <string>

namespace scenario::gis {

/// With x as east.
using Crs = OGRSpatialReference;

[[nodiscard]] Crs parse_crs(const std::string& text);
[[nodiscard]] Crs degrees_crs();

/// As parse_crs(), but throws Error unless it is projected and in metres.
[[nodiscard]] Crs parse_grid(const std::string& text);

/// Absent if there is none, or just a placeholder.
[[nodiscard]] std::optional<Crs> stated_crs(const Crs* crs);

/// Whether a box could be one of longitudes and latitudes.
[[nodiscard]] inline bool fits_degrees(const Box& box) {
    return box.min.x >= -360 && box.max.x <= 360 && box.min.y >= -90 && box.max.y <= 90;
}

/// `EPSG:32635` where there is such a code, and otherwise WKT.
[[nodiscard]] std::string crs_text(const Crs& crs);

/// A CRS in true metres for the area `extent` of `source`: the source itself if it is one, and otherwise a UTM zone.
[[nodiscard]] Crs local_grid(const Crs& source, const Box& extent, const Location& where);

/// Throws Error if lengths in `grid` are over 2% out at `place`.
void require_true_metres(const Crs& grid, Point place, const Location& where);

class Projection {
public:
    Projection(const Crs& from, const Crs& to, Location where);

    /// Throws Error for a point that has no place in the other CRS.
    void apply(std::span<Point> points) const;
    [[nodiscard]] Point operator()(Point point) const;

private:
    std::unique_ptr<OGRCoordinateTransformation> m_transformation;  ///< Null between equals.
    Location m_where;
};

}  // namespace scenario::gis
