#include <scenario/formats/quake.hpp>

#include <ogr_spatialref.h>

#include <memory>
#include <optional>

#include "formats/io/gdal/gdal.hpp"

namespace scenario::quake {
namespace {

/// Longitude and latitude. Absent for a grid that has no place on the earth.
std::optional<Point> degrees_of(const Town& town) {
    if (town.georeference.crs.empty()) {
        return std::nullopt;
    }
    const GdalScope gdal;
    OGRSpatialReference map_crs;
    OGRSpatialReference earth;
    try {
        set_crs(map_crs, town.georeference.crs);
    } catch (const Error&) {
        throw Error{"the CRS in the map's crs.json is unknown, so it does not tell which curves suit the town",
                    "give it there as EPSG:CODE or WKT, or choose with `fragility` kobe or hazus"};
    }
    set_crs(earth, "EPSG:4326");
    const std::unique_ptr<OGRCoordinateTransformation> projection{OGRCreateCoordinateTransformation(&map_crs, &earth)};
    Point middle = town.georeference.origin + (town.extent.min + town.extent.max) / 2;
    return projection && projection->Transform(1, &middle.x, &middle.y) != 0 ? std::optional{middle} : std::nullopt;
}

}  // namespace

std::string usual_fragility(const Town& town) {
    // A rough outline at sea, from Yonaguni by Tsushima and Hokkaido to the Bonin Islands.
    const Polygon japan{{122.5, 23.5}, {122.5, 25.5}, {127.5, 31},   {128, 33.5}, {129.4, 34.9}, {133, 37},
                        {138, 42},     {140.5, 45.7}, {146.5, 45.7}, {146.5, 42}, {143, 35},     {143, 23.5}};
    const auto place = degrees_of(town);
    return place && !contains(japan, *place) ? "hazus" : "kobe";
}

}  // namespace scenario::quake
