#include "formats/town/gis/zone_layer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "formats/town/gis/layers.hpp"
#include "libscenario/base/core/words.hpp"
#include "libscenario/town/conversion/residents.hpp"

namespace scenario::gis {
namespace {

/// The sides of a box bend in another CRS, so points along them are projected too.
Box projected_box(const Box& box, const Projection& projection) {
    constexpr int steps = 8;
    Polygon points;
    for (int row = 0; row <= steps; ++row) {
        for (int column = 0; column <= steps; ++column) {
            points.push_back(box.min + Point{box.width() * column, box.height() * row} / steps);
        }
    }
    projection.apply(points);
    return bounding_box(points);
}

OGRLayer& choose_zone_layer(const VectorSource& source, const ZoneFile& file, const std::string& name) {
    if (OGRLayer* named = source.layer(name)) {
        return *named;
    }
    std::vector<OGRLayer*> layers = source.layers();
    std::erase_if(layers, [](OGRLayer* layer) { return layer->GetGeomType() == wkbNone; });
    if (layers.empty()) {
        throw Error{source.where(), "this has no layer of polygons or points",
                    "give a GeoPackage, a Shapefile or GeoJSON; join a table to its shapes in a GIS first"};
    }
    const auto has_it = [&](OGRLayer* layer) { return file.field && has_field(*layer, file.field->c_str()); };
    if (layers.size() == 1 || std::ranges::count_if(layers, has_it) == 1) {
        return layers.size() == 1 ? *layers.front() : **std::ranges::find_if(layers, has_it);
    }
    throw Error{source.where(), fmt::format("the {} could be in any of the layers {}", name, layer_names(layers)),
                "save one by itself, as with: ogr2ogr one.gpkg FILE LAYER"};
}

/// GeoJSON claims degrees for any coordinates.
std::optional<Crs> believable_crs(OGRLayer& layer, const Box& extent) {
    const auto crs = stated_crs(layer.GetSpatialRef());
    return crs && crs->IsGeographic() != 0 && !fits_degrees(extent) ? std::nullopt : crs;
}

}  // namespace

MapFrame::MapFrame(const Town& town, std::optional<Crs> crs, const Box& extent, Location where)
    : m_where{std::move(where)}, m_extent{extent}, m_has_crs{crs.has_value()} {
    const bool is_placed = !town.georeference.crs.empty();
    if (crs && !is_placed) {
        throw Error{m_where, "this has a CRS, but the map does not say where it lies",
                    "name the map's CRS with `crs`; that of the Kobe maps is EPSG:30165"};
    }
    if (!crs && is_placed && fits_degrees(extent)) {
        crs = degrees_crs();
    }
    m_origin = is_placed ? town.georeference.origin : Point{};
    const Box box = bounding_box(town);
    m_map = {box.min + m_origin, box.max + m_origin};
    m_surroundings = grown(m_map, conversion::ResidentSharer::furthest_road);
    if (crs) {
        const Crs grid = parse_crs(town.georeference.crs);
        const Projection to_file{grid, *crs, m_where};
        m_map = projected_box(m_map, to_file);
        m_surroundings = projected_box(m_surroundings, to_file);
        m_projection.emplace(*crs, grid, m_where);
    }
}

Polygon MapFrame::to_map(Polygon points) const {
    if (m_projection) {
        m_projection->apply(points);
    }
    for (Point& point : points) {
        if (!std::isfinite(point.x + point.y)) {
            throw Error{m_where, "this has a coordinate that is not a number"};
        }
        point = point - m_origin;
    }
    return points;
}

Error MapFrame::miss() const {
    if (m_extent.empty()) {
        return {m_where, "this has no polygons or points"};
    }
    const auto spelt = [](const Box& box) {
        return fmt::format("{:.8g},{:.8g} to {:.8g},{:.8g}", box.min.x, box.min.y, box.max.x, box.max.y);
    };
    return {m_where,
            fmt::format("this misses the map, or has nothing there: it spans {}, and the map {}", spelt(m_extent),
                        spelt(m_map)),
            m_has_crs ? "check that it is of this place, and that its CRS is the right one"
                      : "it states no CRS; give it its own, as with ogr2ogr -a_srs or gdal_translate -a_srs"};
}

std::string ZoneLayer::list(const std::vector<std::size_t>& some_fields) const {
    std::vector<std::string> names(some_fields.size());
    std::ranges::transform(some_fields, names.begin(), [&](std::size_t field) { return in_quotes(fields[field]); });
    return listed(names, 30);
}

std::string ZoneLayer::all_fields() const {
    std::vector<std::size_t> all(fields.size());
    std::iota(all.begin(), all.end(), 0);
    return all.empty() ? "it has no fields" : "its fields are " + list(all);
}

ZoneLayer read_zone_layer(const ZoneFile& file, const std::string& layer, const Town& town) {
    const VectorSource source{file.path};
    OGRLayer& chosen = choose_zone_layer(source, file, layer);
    Box extent;
    if (OGREnvelope envelope; chosen.GetExtent(&envelope) == OGRERR_NONE) {
        extent = {{envelope.MinX, envelope.MinY}, {envelope.MaxX, envelope.MaxY}};
    }
    const MapFrame frame{town, believable_crs(chosen, extent), extent, source.where()};
    ZoneLayer result{.where = source.where(), .miss = frame.miss()};
    std::vector<int> columns;
    for (int i = 0; i < chosen.GetLayerDefn()->GetFieldCount(); ++i) {
        const OGRFieldDefn& field = *chosen.GetLayerDefn()->GetFieldDefn(i);
        const OGRFieldType type = field.GetType();
        if ((type == OFTInteger || type == OFTInteger64 || type == OFTReal || type == OFTString) &&
            field.GetSubType() != OFSTBoolean) {
            if (file.field && lower_case(*file.field) == lower_case(field.GetNameRef())) {
                result.named_field = columns.size();
            }
            columns.push_back(i);
            result.fields.emplace_back(field.GetNameRef());
        }
    }
    const auto [low, high] = frame.surroundings();
    chosen.SetSpatialFilterRect(low.x, low.y, high.x, high.y);
    source.read(chosen, [&](const OGRFeature& stored) {
        osm::Feature shapes = feature_of(chosen, stored);
        if (shapes.areas.empty() && shapes.points.empty()) {
            return;
        }
        ZoneLayer::Feature& feature = result.features.emplace_back();
        feature.name = in_quotes(shapes.name);
        feature.points = frame.to_map(std::move(shapes.points));
        for (osm::Area& area : shapes.areas) {
            feature.zone.outlines.push_back(frame.to_map(std::move(area.outline)));
            for (Polygon& hole : area.holes) {
                feature.zone.holes.push_back(frame.to_map(std::move(hole)));
            }
        }
        for (const int column : columns) {
            feature.values.emplace_back(stored.IsFieldSetAndNotNull(column) ? trim(stored.GetFieldAsString(column))
                                                                            : "");
        }
    });
    if (result.features.empty()) {
        const bool has_lines = OGR_GT_IsSubClassOf(OGR_GT_GetCollection(chosen.GetGeomType()), wkbMultiCurve) != 0 ||
                               OGR_GT_IsSubClassOf(chosen.GetGeomType(), wkbMultiCurve) != 0;
        throw has_lines ? Error{source.where(), "this has lines, and no polygons or points"} : frame.miss();
    }
    return result;
}

std::vector<std::string> words_of_field(const std::string& name) {
    const std::string lower = lower_case(name);
    std::vector<std::string> words;
    for (const std::string_view word : split(lower, " _-.:/()0123456789")) {
        if (!word.empty()) {
            words.emplace_back(word);
        }
    }
    return words;
}

bool names_identifier(const std::string& name) {
    return std::ranges::any_of(words_of_field(name), [](const std::string& word) {
        return word.ends_with("id") || word.ends_with("code") ||
               is_among(word, "index idx key no nr serial cat gml tunnus kunta fips zip ref row col column");
    });
}

}  // namespace scenario::gis
