#include "formats/town/quake/raster/shaking_raster.hpp"

#include <fmt/core.h>
#include <gdal_priv.h>
#include <ogr_spatialref.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "formats/io/gdal/gdal.hpp"
#include "libscenario/base/core/words.hpp"
#include "libscenario/town/quake/shaking.hpp"

namespace scenario::damage {
namespace {

/// Where the buildings are in the raster's coordinates. If it or the map names no system, they are taken to share one.
std::vector<Point> sites_in(const OGRSpatialReference* raster_crs, const Town& town, const Location& where) {
    std::vector<double> xs;
    std::vector<double> ys;
    for (const auto& building : town.buildings) {
        xs.push_back(town.georeference.origin.x + building.position.x);
        ys.push_back(town.georeference.origin.y + building.position.y);
    }
    if (raster_crs != nullptr && !town.georeference.crs.empty()) {
        OGRSpatialReference map_crs;
        set_crs(map_crs, town.georeference.crs);
        const std::unique_ptr<OGRCoordinateTransformation> projection{
            OGRCreateCoordinateTransformation(&map_crs, raster_crs)};
        if (!projection || projection->Transform(static_cast<int>(xs.size()), xs.data(), ys.data()) == 0) {
            throw gdal_error(where, "cannot find the map in this raster's coordinate system");
        }
    }
    std::vector<Point> sites(xs.size());
    std::ranges::transform(xs, ys, sites.begin(), [](double x, double y) { return Point{x, y}; });
    return sites;
}

GDALRasterBand& acceleration_band(GDALDataset& raster, const Location& where, Reporter& reporter) {
    for (int band = 1; band <= raster.GetRasterCount(); ++band) {
        if (lower_case(raster.GetRasterBand(band)->GetDescription()) == "pga") {
            return *raster.GetRasterBand(band);
        }
    }
    if (raster.GetRasterCount() > 1) {
        reporter.warn(where,
                      fmt::format("none of the {} bands is named PGA, so the first is read", raster.GetRasterCount()));
    }
    return *raster.GetRasterBand(1);
}

std::string extent_text(const Box& box) {
    return fmt::format("x {:.8g} to {:.8g}, y {:.8g} to {:.8g}", box.min.x, box.max.x, box.min.y, box.max.y);
}

}  // namespace

bool is_tiff(const Source& source) {
    return source.bytes.starts_with("II") || source.bytes.starts_with("MM");
}

std::vector<double> read_shaking_raster(const Source& source, const Town& town, Reporter& reporter) {
    const Location where{source.name};
    const MemoryFile file{"shaking.tif", source.bytes};
    const Dataset raster = open_dataset(file.path(), DatasetKind::raster, {"GTiff"});
    if (!raster || raster->GetRasterCount() == 0) {
        throw gdal_error(where, "cannot read it as a GeoTIFF");
    }
    std::array<double, 6> to_ground{};
    std::array<double, 6> to_cell{};
    if (raster->GetGeoTransform(to_ground.data()) != CE_None ||
        GDALInvGeoTransform(to_ground.data(), to_cell.data()) == 0) {
        throw Error{where, "this TIFF does not say where it lies", "save it as a GeoTIFF, with its place in the file"};
    }
    const auto apply = [](const std::array<double, 6>& t, Point p) {
        return Point{t[0] + t[1] * p.x + t[2] * p.y, t[3] + t[4] * p.x + t[5] * p.y};
    };
    GDALRasterBand& band = acceleration_band(*raster, where, reporter);
    const Point size{static_cast<double>(band.GetXSize()), static_cast<double>(band.GetYSize())};
    const std::vector<Point> sites = sites_in(raster->GetSpatialRef(), town, where);

    std::vector<double> accelerations(sites.size());
    std::vector<std::string> missed;
    for (std::size_t i = 0; i < sites.size(); ++i) {
        const Point cell = apply(to_cell, sites[i]);
        const auto read = [&](GDALRasterBand& from) {
            double value{};
            if (from.RasterIO(GF_Read, static_cast<int>(cell.x), static_cast<int>(cell.y), 1, 1, &value, 1, 1,
                              GDT_Float64, 0, 0, nullptr) != CE_None) {
                throw gdal_error(where, "cannot read the raster");
            }
            return value;
        };
        const bool has_data =
            cell.x >= 0 && cell.y >= 0 && cell.x < size.x && cell.y < size.y && read(*band.GetMaskBand()) != 0;
        const double value = has_data ? read(band) * band.GetScale() + band.GetOffset() : std::nan("");
        if (std::isnan(value)) {
            missed.push_back(std::to_string(town.buildings[i].id));
        } else if (value < 0 || value > most_acceleration) {
            throw Error{
                where,
                fmt::format("the shaking at building {} (column {}, row {}) is {:.4g} g, which is not from 0 to {}",
                            town.buildings[i].id, std::floor(cell.x), std::floor(cell.y), value, most_acceleration),
                value < 0 ? "the raster must be in g; if it holds logarithms, take their exponentials"
                          : "the raster must be in g; divide percent of g by 100, or cm/s² by 980.665"};
        }
        accelerations[i] = value;
    }
    if (!missed.empty()) {
        const Polygon corners{apply(to_ground, {}), apply(to_ground, size)};
        throw Error{
            where,
            missed.size() == sites.size() ? "this raster misses the map: it has no value for any building"
                                          : fmt::format("this raster has no value for {} of the {} buildings: {}",
                                                        missed.size(), sites.size(), listed(missed, 5)),
            fmt::format(
                "it covers {}, and the buildings lie at {}{}", extent_text(bounding_box(corners)),
                extent_text(bounding_box(sites)),
                town.georeference.crs.empty() ? "; a crs.json beside the map would say where on earth it is" : "")};
    }
    if ((raster->GetSpatialRef() == nullptr) != town.georeference.crs.empty()) {
        reporter.note(where, "only one of the raster and the map names a coordinate system, so it is taken for both");
    }
    return accelerations;
}

}  // namespace scenario::damage
