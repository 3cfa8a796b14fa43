#include "formats/town/gis/crs.hpp"

#include <cpl_conv.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "formats/io/gdal/gdal.hpp"
#include "formats/town/gis/gis.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::gis {
namespace {

/// Throws Error if the area cannot fit a map, before a projection garbles it.
Crs utm_zone_for(Box degrees, const Location& where) {
    if (degrees.width() > 350) {
        degrees = {{180, degrees.min.y}, {180, degrees.max.y}};  // It lies across the date line.
    }
    const Point centre = (degrees.min + degrees.max) / 2;
    const Point kilometres =
        Point{degrees.width() * std::cos(centre.y * std::numbers::pi / 180), degrees.height()} * 111.2;
    if (norm(kilometres) > 2147) {
        throw Error{where,
                    fmt::format("the source spans {:.0f} by {:.0f} km, which is too large for 32-bit millimetres",
                                kilometres.x, kilometres.y),
                    "choose a part under 2,147 km from corner to corner with `bbox`"};
    }
    const int zone = static_cast<int>((centre.x + 540) / 6) % 60 + 1;
    return parse_crs(fmt::format("EPSG:{}", (centre.y >= 0 ? 32600 : 32700) + zone));
}

/// The share by which lengths in `crs` are untrue at `place`. Web Mercator's metres are true only at the equator.
double distortion(const Crs& crs, Point place, const Crs& utm, const Location& where) {
    const Projection to_utm{crs, utm, where};
    const auto along = [&](Point step) {
        return std::abs(norm(step) / distance(to_utm(place), to_utm(place + step)) - 1);
    };
    return std::max(along({100, 0}), along({0, 100}));
}

}  // namespace

Crs parse_crs(const std::string& text) {
    Crs crs;
    set_crs(crs, text);
    return crs;
}

Crs degrees_crs() {
    return parse_crs("EPSG:4326");
}

Crs parse_grid(const std::string& text) {
    require_metric_crs(text);
    return parse_crs(text);
}

std::optional<Crs> stated_crs(const Crs* crs) {
    if (crs == nullptr || crs->IsEmpty() || crs->IsLocal() != 0 ||
        lower_case(crs->GetName()).starts_with("undefined")) {
        return std::nullopt;
    }
    return *crs;
}

std::string crs_text(const Crs& crs) {
    const char* authority = crs.GetAuthorityName(nullptr);
    const char* code = crs.GetAuthorityCode(nullptr);
    if (authority != nullptr && code != nullptr && std::string_view{authority} == "EPSG") {
        return fmt::format("EPSG:{}", code);
    }
    char* wkt = nullptr;
    const std::array<const char*, 2> options{"FORMAT=WKT2_2019", nullptr};
    crs.exportToWkt(&wkt, options.data());
    const std::unique_ptr<char, decltype(&VSIFree)> owned{wkt, &VSIFree};
    return wkt != nullptr ? wkt : "";
}

Crs local_grid(const Crs& source, const Box& extent, const Location& where) {
    const Projection to_degrees{source, degrees_crs(), where};
    Box degrees;
    degrees.include(to_degrees(extent.min));
    degrees.include(to_degrees(extent.max));
    Crs utm = utm_zone_for(degrees, where);
    return is_in_metres(source) && distortion(source, (extent.min + extent.max) / 2, utm, where) < 0.005 ? source : utm;
}

void require_true_metres(const Crs& grid, Point place, const Location& where) {
    Box degrees;
    degrees.include(Projection{grid, degrees_crs(), where}(place));
    const Crs utm = utm_zone_for(degrees, where);
    if (const double share = distortion(grid, place, utm, where); share > 0.02) {
        throw Error{where, fmt::format("in the CRS that `crs` names, lengths here would be {:.0f}% out", 100 * share),
                    fmt::format("leave `crs` out, or name a local grid such as {}", crs_text(utm))};
    }
}

Projection::Projection(const Crs& from, const Crs& to, Location where) : m_where{std::move(where)} {
    if (from.IsSame(&to) == 0) {
        m_transformation.reset(OGRCreateCoordinateTransformation(&from, &to));
        if (!m_transformation) {
            throw gdal_error(m_where, "its coordinates cannot be projected");
        }
    }
}

void Projection::apply(std::span<Point> points) const {
    if (!m_transformation || points.empty()) {
        return;
    }
    std::vector<double> xs;
    std::vector<double> ys;
    for (const Point point : points) {
        xs.push_back(point.x);
        ys.push_back(point.y);
    }
    std::vector<int> done(points.size());
    m_transformation->Transform(static_cast<int>(points.size()), xs.data(), ys.data(), nullptr, done.data());
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (done[i] == 0 || !std::isfinite(xs[i] + ys[i])) {
            throw Error{m_where, fmt::format("the point {},{} cannot be projected", points[i].x, points[i].y),
                        "check that the CRS is the right one, or leave the point out with `bbox`"};
        }
        points[i] = {xs[i], ys[i]};
    }
}

Point Projection::operator()(Point point) const {
    apply({&point, 1});
    return point;
}

Georeference georeference_in(const MapFolder& content, const std::string& crs) {
    const GdalScope scope;
    const Crs grid = parse_grid(crs);
    // Writers put the offsets of Japan's zone V in the header of any map, so those count only in that zone.
    const LegacyMap::Header usual = LegacyMap{}.node_header;
    const Point origin = content.georeference.origin;
    const bool in_zone_five = grid.GetNormProjParm(SRS_PP_LATITUDE_OF_ORIGIN) == 36 &&
                              std::abs(grid.GetNormProjParm(SRS_PP_CENTRAL_MERIDIAN) - (134 + 1.0 / 3)) < 1e-6;
    const bool is_usual = origin == Point{usual.offset_east / 1000.0, usual.offset_north / 1000.0};
    return {crs_text(grid), is_usual && !in_zone_five ? Point{} : origin};
}

}  // namespace scenario::gis
