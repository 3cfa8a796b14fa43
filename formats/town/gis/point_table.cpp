#include "formats/town/gis/point_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <iterator>

#include "formats/io/text/encoding.hpp"
#include "formats/io/text/escape.hpp"
#include "formats/io/text/paths.hpp"
#include "formats/town/gis/crs.hpp"
#include "formats/town/gis/source.hpp"
#include "formats/town/gis/tags.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::gis {
namespace {

std::vector<OGRLayer*> listed_layers(const VectorSource& source, const std::string& name) {
    if (source.is_osm()) {
        throw Error{source.where(), "this is OpenStreetMap, not a list of places",
                    "export the places that you mean, as GeoJSON or a table"};
    }
    if (OGRLayer* named = source.layer(name)) {
        return {named};
    }
    // The folders of a KML file divide one list.
    const std::vector<OGRLayer*>& all = source.layers();
    if (all.size() <= 1 || lower_case(source.where().file).ends_with(".kml") ||
        lower_case(source.where().file).ends_with(".kmz")) {
        return all;
    }
    std::vector<OGRLayer*> of_points;
    std::ranges::copy_if(all, std::back_inserter(of_points), [](OGRLayer* layer) {
        return wkbFlatten(layer->GetGeomType()) == wkbPoint || wkbFlatten(layer->GetGeomType()) == wkbMultiPoint;
    });
    if (of_points.size() != 1) {
        std::vector<std::string> names(all.size());
        std::ranges::transform(all, names.begin(), [](OGRLayer* layer) { return in_quotes(layer->GetName()); });
        throw Error{source.where(),
                    fmt::format("this has the layers {}, and none is named {}", listed(names, 20), in_quotes(name)),
                    "save the one that you mean by itself, as with: ogr2ogr list.gpkg FILE LAYER"};
    }
    return of_points;
}

std::string point_cell(const OGRGeometry* geometry, const std::optional<Projection>& to_degrees) {
    const CPLErrorHandlerPusher quiet{CPLQuietErrorHandler};
    OGRGeometryUniquePtr inside;
    if (geometry != nullptr && wkbFlatten(geometry->getGeometryType()) != wkbPoint) {
        inside.reset(OGRGeometry::FromHandle(
            OGR_G_PointOnSurface(OGRGeometry::ToHandle(OGRGeometryUniquePtr{geometry->clone()}.get()))));
        geometry = inside.get();
    }
    if (geometry == nullptr || geometry->IsEmpty() != 0) {
        return "POINT EMPTY";
    }
    const Point stored{geometry->toPoint()->getX(), geometry->toPoint()->getY()};
    const Point point = to_degrees ? (*to_degrees)(stored) : stored;
    return fmt::format("POINT ({} {})", point.x, point.y);
}

}  // namespace

bool is_gis_path(const std::string& path) {
    const std::string extension = lower_case(std::filesystem::path{path}.extension().string());
    return (path != "-" && is_folder(path)) ||
           is_among(extension, ".shp .geojson .json .geojsonl .geojsons .fgb .gpkg .mif .gml .kml .kmz .zip .osm .pbf");
}

Source read_point_table(const std::string& path, const std::string& layer, const std::string& encoding) {
    const VectorSource source{path};
    const std::vector<OGRLayer*> layers = listed_layers(source, layer);
    std::vector<std::string> fields;
    Source table{source.where().file, "point"};
    for (OGRLayer* each : layers) {
        for (int i = 0; i < each->GetLayerDefn()->GetFieldCount(); ++i) {
            const std::string name = each->GetLayerDefn()->GetFieldDefn(i)->GetNameRef();
            if (lower_case(name) != "point" && std::ranges::count(fields, name) == 0) {
                table.bytes += ',' + csv_cell(fields.emplace_back(name));
            }
        }
    }
    for (OGRLayer* each : layers) {
        std::optional<Projection> to_degrees;
        if (const auto crs = stated_crs(each->GetSpatialRef())) {
            to_degrees.emplace(*crs, degrees_crs(), source.where());
        }
        source.read(*each, [&](const OGRFeature& feature) {
            table.bytes += '\n' + point_cell(feature.GetGeometryRef(), to_degrees);
            for (const std::string& name : fields) {
                const int index = feature.GetFieldIndex(name.c_str());
                table.bytes += ',' + csv_cell(index < 0 ? "" : feature.GetFieldAsString(index));
            }
        });
    }
    return is_utf8(table.bytes) ? table : decoded(table, encoding, "name the file's `encoding`, such as CP932");
}

}  // namespace scenario::gis
