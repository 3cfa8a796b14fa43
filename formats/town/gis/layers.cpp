#include "formats/town/gis/layers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "formats/io/text/json.hpp"
#include "formats/town/gis/overture.hpp"
#include "formats/town/gis/tags.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::gis {
namespace {

bool has_usual_name(OGRLayer* layer, Theme theme) {
    const std::string name = lower_case(layer->GetName());
    const auto has = [&](std::string_view part) {
        const std::size_t at = name.find(part);
        return at != std::string::npos && !name.substr(0, at).ends_with("rail");
    };
    // The last names are those that ogr2ogr gives to a copy of OpenStreetMap.
    return theme == Theme::buildings ? has("build") || has("footprint") || name == "multipolygons"
                                     : has("road") || has("street") || has("highway") || name == "lines";
}

bool has_fitting_geometry(OGRLayer* layer, Theme theme) {
    const auto wanted = theme == Theme::buildings ? wkbMultiPolygon : wkbMultiLineString;
    const auto own = OGR_GT_GetLinear(wkbFlatten(layer->GetGeomType()));
    const bool is_solid = OGR_GT_IsSubClassOf(own, wkbPolyhedralSurface) != 0;
    return (is_solid && theme == Theme::buildings) || own == wkbUnknown || own == wkbGeometryCollection ||
           own == wanted || OGR_GT_GetCollection(own) == wanted;
}

/// ogr2ogr lists the tags that have no field of their own as `"key"=>"value","key"=>"value"`. A JSON object of tags, as
/// osmtogeojson writes one, has its quotes in the same places.
void add_other_tags(std::string_view list, osm::Tags& tags) {
    std::vector<std::string> words;
    bool is_quoted = false;
    for (std::size_t i = 0; i < list.size(); ++i) {
        if (list[i] == '"') {
            is_quoted = !is_quoted;
            words.resize(words.size() + (is_quoted ? 1 : 0));
        } else if (is_quoted) {
            words.back() += list[list[i] == '\\' && i + 1 < list.size() ? ++i : i];
        }
    }
    for (std::size_t i = 0; i + 1 < words.size(); i += 2) {
        tags.add(words[i], words[i + 1]);
    }
}

std::string name_of(OGRLayer& layer, const OGRFeature& feature, const osm::Tags& tags) {
    if (const std::string_view way = tags["osm_way_id"]; !way.empty()) {
        return fmt::format("way/{}", way);
    }
    if (const std::string_view id = tags["osm_id"]; !id.empty()) {
        return fmt::format("{}/{}", has_field(layer, "osm_way_id") ? "relation" : "way", id);
    }
    const std::string_view id = tags["@id"].empty() ? tags["id"] : tags["@id"];
    if (id.starts_with("way/") || id.starts_with("relation/")) {
        return std::string{id};
    }
    return fmt::format("{}/{}", layer.GetName(), id.empty() ? std::to_string(feature.GetFID()) : id);
}

void add_shapes(const OGRGeometry* geometry, osm::Feature& feature) {
    if (geometry == nullptr || geometry->IsEmpty() != 0) {
        return;
    }
    const auto type = wkbFlatten(geometry->getGeometryType());
    if (OGR_GT_IsSubClassOf(type, wkbGeometryCollection) != 0) {
        for (const OGRGeometry* part : *geometry->toGeometryCollection()) {
            add_shapes(part, feature);
        }
    } else if (OGR_GT_IsSubClassOf(type, wkbPolyhedralSurface) != 0) {
        for (const OGRPolygon* face : *geometry->toPolyhedralSurface()) {
            add_shapes(face, feature);
        }
    } else if (OGR_GT_IsNonLinear(type) != 0) {
        add_shapes(OGRGeometryUniquePtr{geometry->getLinearGeometry()}.get(), feature);
    } else if (type == wkbPolygon || type == wkbTriangle) {
        const OGRPolygon& polygon = *geometry->toPolygon();
        feature.areas.push_back({points_of(*polygon.getExteriorRing())});
        for (int i = 0; i < polygon.getNumInteriorRings(); ++i) {
            feature.areas.back().holes.push_back(points_of(*polygon.getInteriorRing(i)));
        }
    } else if (type == wkbLineString) {
        feature.lines.push_back({points_of(*geometry->toLineString())});
        if (const auto& line = feature.lines.back().points;
            line.front() == line.back() && !feature.tags["building"].empty()) {
            feature.areas.push_back({line});
        }
    } else if (type == wkbPoint) {
        feature.points.push_back({geometry->toPoint()->getX(), geometry->toPoint()->getY()});
    }
}

/// Whether a face stands upright, and so has no area when it is seen from above.
bool is_wall(const osm::Area& face) {
    const Box box = bounding_box(face.outline);
    return !(std::abs(signed_area(face.outline)) > 1e-3 * (box.width() * box.width() + box.height() * box.height()));
}

/// Replaces the faces of a solid by the ground that they cover.
void flatten(osm::Feature& feature) {
    OGRMultiPolygon faces;
    for (const osm::Area& area : feature.areas) {
        OGRPolygon face;
        for (std::size_t i = 0; i <= area.holes.size(); ++i) {
            OGRLinearRing ring;
            for (const Point point : i == 0 ? area.outline : area.holes[i - 1]) {
                ring.addPoint(point.x, point.y);
            }
            face.addRing(&ring);
        }
        if (const CPLErrorHandlerPusher quiet{CPLQuietErrorHandler}; !is_wall(area) && face.IsValid() != 0) {
            faces.addGeometry(&face);
        }
    }
    feature.areas.clear();
    add_shapes(OGRGeometryUniquePtr{faces.IsEmpty() != 0 ? nullptr : faces.UnionCascaded()}.get(), feature);
}

}  // namespace

std::string layer_names(const std::vector<OGRLayer*>& layers) {
    std::vector<std::string> names;
    names.reserve(layers.size());
    for (OGRLayer* layer : layers) {
        names.push_back(in_quotes(layer->GetName()));
    }
    return listed(names, 20);
}

OGRLayer* find_layer(const VectorSource& source, Theme theme, const std::optional<std::string>& name) {
    if (name) {
        OGRLayer* layer = source.layer(*name);
        if (layer == nullptr && !(source.is_osm() && *name == (theme == Theme::roads ? "lines" : "multipolygons"))) {
            throw Error{source.where(), fmt::format("there is no layer called {}", in_quotes(*name)),
                        source.is_osm() ? "OpenStreetMap has no layers, so name none"
                                        : "the layers are " + layer_names(source.layers())};
        }
        return layer;
    }
    std::vector<OGRLayer*> fitting = source.layers();
    std::erase_if(fitting, [&](OGRLayer* layer) { return !has_fitting_geometry(layer, theme); });
    std::vector<OGRLayer*> named = fitting;
    std::erase_if(named, [&](OGRLayer* layer) { return !has_usual_name(layer, theme); });
    const auto& choices = named.empty() ? fitting : named;
    if (choices.size() > 1) {
        const char* plural = theme == Theme::roads ? "roads" : "buildings";
        throw Error{source.where(),
                    fmt::format("the {} could be in any of the layers {}", plural, layer_names(choices)),
                    fmt::format("name one with `{}-layer`", plural)};
    }
    return choices.empty() ? nullptr : choices.front();
}

bool has_field(OGRLayer& layer, const char* name) {
    return layer.GetLayerDefn()->GetFieldIndex(name) >= 0;
}

void require_field(const VectorSource& source, OGRLayer* layer, const std::optional<std::string>& name) {
    if (!name || layer == nullptr || has_field(*layer, name->c_str()) || has_field(*layer, "other_tags")) {
        return;
    }
    std::vector<std::string> names(layer->GetLayerDefn()->GetFieldCount());
    for (std::size_t i = 0; i < names.size(); ++i) {
        names[i] = in_quotes(layer->GetLayerDefn()->GetFieldDefn(static_cast<int>(i))->GetNameRef());
    }
    throw Error{source.where(),
                fmt::format("the layer {} has no field {}", in_quotes(layer->GetName()), in_quotes(*name)),
                names.empty() ? "it has no fields at all" : "its fields are " + listed(names, 30)};
}

osm::Feature feature_of(OGRLayer& layer, const OGRFeature& feature) {
    osm::Feature result;
    for (int i = 0; i < feature.GetFieldCount(); ++i) {
        if (const std::string_view key = feature.GetFieldDefnRef(i)->GetNameRef();
            key == "other_tags" || key == "tags") {
            add_other_tags(feature.GetFieldAsString(i), result.tags);
        } else if (feature.IsFieldSetAndNotNull(i)) {
            // OSMnx lists the values of the ways that it has merged, and pandas writes words for no value.
            const bool is_list = feature.GetFieldDefnRef(i)->GetType() == OFTStringList;
            const char* const* list = is_list ? feature.GetFieldAsStringList(i) : nullptr;
            const std::string_view value =
                !is_list ? feature.GetFieldAsString(i) : (list != nullptr && *list != nullptr ? *list : "");
            if (key == "use" || !is_among(value, "nan NaN None NULL <NA>")) {
                result.tags.add(key, value);
            }
        }
    }
    result.name = name_of(layer, feature, result.tags);
    const OGRGeometry* geometry = feature.GetGeometryRef();
    add_shapes(geometry, result);
    if (result.areas.size() > 1 && (OGR_GT_IsSubClassOf(geometry->getGeometryType(), wkbPolyhedralSurface) != 0 ||
                                    (geometry->Is3D() != 0 && std::ranges::any_of(result.areas, is_wall)))) {
        flatten(result);
    }
    return result;
}

void read_features(const VectorSource& source, OGRLayer& layer, const std::function<void(osm::Feature)>& visit) {
    if (!is_overture(layer)) {
        source.read(layer, [&](const OGRFeature& feature) { visit(feature_of(layer, feature)); });
        return;
    }
    const bool in_degrees = layer.GetSpatialRef() != nullptr && layer.GetSpatialRef()->IsGeographic() != 0;
    source.read(layer, [&](const OGRFeature& stored) {
        const osm::Feature feature = feature_of(layer, stored);
        std::vector<osm::Feature> pieces;
        const auto unreadable = [&](std::string_view cause) {
            return Error{source.where(),
                         fmt::format("the rules of {} cannot be read: {}", in_quotes(feature.name), cause),
                         "export Overture's data as GeoJSON or GeoPackage, with its nested fields as JSON"};
        };
        try {
            pieces = from_overture(feature, in_degrees);
        } catch (const Error& error) {
            throw unreadable(error.diagnostics().front().message);
        } catch (const Json::exception& error) {
            throw unreadable(mismatch_text(error));
        }
        for (osm::Feature& piece : pieces) {
            visit(std::move(piece));
        }
    });
}

}  // namespace scenario::gis
