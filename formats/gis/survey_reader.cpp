#include <fmt/core.h>

#include <algorithm>

#include "formats/gis/crs.hpp"
#include "formats/gis/source.hpp"
#include "formats/text/input.hpp"
#include "libscenario/core/words.hpp"

// Reading the buildings and roads of a real place.

namespace scenario {

namespace gis {
namespace {

/// How to find one kind of feature.
struct Theme {
    const char* plural;
    const char* flag;
    const char* tag;  ///< OpenStreetMap's.
    int dimension;
    std::vector<std::string_view> usual_names;  ///< Parts of layers' names.
    const char* osm_layer;
};

const Theme building_theme{"buildings", "--buildings-layer", "building", 2, {"build", "footprint"}, "multipolygons"};
const Theme road_theme{"roads", "--roads-layer", "highway", 1, {"road", "street", "highway"}, "lines"};

/// The layer that holds a theme, and what was read from it.
struct Selection {
    OGRLayer* layer{};
    Location where;
    bool needs_tag{};  ///< Whether the layer holds other things too, which lack the theme's tag.
    Box extent;        ///< Of all that it holds, within --bbox or not.
};

std::string layer_names(const std::vector<OGRLayer*>& layers) {
    std::vector<std::string> names;
    names.reserve(layers.size());
    for (OGRLayer* layer : layers) {
        names.push_back(in_quotes(layer->GetName()));
    }
    return listed(names, 20);
}

bool has_usual_name(OGRLayer* layer, const Theme& theme) {
    const std::string name = lower_case(layer->GetName());
    return std::ranges::any_of(theme.usual_names, [&](auto part) {
        const std::size_t at = name.find(part);
        return at != std::string::npos && !name.substr(0, at).ends_with("rail");
    });
}

OGRLayer* guess_layer(const VectorSource& source, const Theme& theme) {
    std::vector<OGRLayer*> fitting;
    for (OGRLayer* layer : source.layers()) {
        const auto wanted = theme.dimension == 2 ? wkbMultiPolygon : wkbMultiLineString;
        const auto own = OGR_GT_GetLinear(wkbFlatten(layer->GetGeomType()));
        if (own == wkbUnknown || own == wkbGeometryCollection || own == wanted || OGR_GT_GetCollection(own) == wanted) {
            fitting.push_back(layer);
        }
    }
    std::vector<OGRLayer*> named;
    std::ranges::copy_if(fitting, std::back_inserter(named), [&](OGRLayer* layer) {
        return has_usual_name(layer, theme) || std::string_view{layer->GetName()} == theme.osm_layer;
    });
    const auto& choices = named.empty() ? fitting : named;
    if (choices.size() > 1) {
        throw Error{source.where(),
                    fmt::format("the {} could be in any of the layers {}", theme.plural, layer_names(choices)),
                    fmt::format("name one with {}", theme.flag)};
    }
    return choices.empty() ? nullptr : choices.front();
}

Selection select_layer(const VectorSource& source, const Theme& theme, const std::optional<std::string>& name) {
    Selection selection{name ? source.layer(*name) : guess_layer(source, theme), source.where()};
    if (name && selection.layer == nullptr) {
        throw Error{source.where(), fmt::format("there is no layer called {}", in_quotes(*name)),
                    "the layers are " + layer_names(source.layers())};
    }
    selection.needs_tag = selection.layer != nullptr && !has_usual_name(selection.layer, theme) &&
                          selection.layer->GetLayerDefn()->GetFieldIndex(theme.tag) >= 0;
    return selection;
}

void require_field(const Selection& selection, const std::optional<std::string>& name) {
    OGRFeatureDefn* layer = selection.layer != nullptr ? selection.layer->GetLayerDefn() : nullptr;
    if (!name || layer == nullptr || layer->GetFieldIndex(name->c_str()) >= 0 ||
        layer->GetFieldIndex("other_tags") >= 0) {
        return;
    }
    std::vector<std::string> names(layer->GetFieldCount());
    for (std::size_t i = 0; i < names.size(); ++i) {
        names[i] = in_quotes(layer->GetFieldDefn(static_cast<int>(i))->GetNameRef());
    }
    throw Error{selection.where,
                fmt::format("the layer {} has no field {}", in_quotes(layer->GetName()), in_quotes(*name)),
                names.empty() ? "it has no fields at all" : "its fields are " + listed(names, 30)};
}

/// A field, or else an entry in GDAL's list of OpenStreetMap's other tags: `"key"=>"value","key"=>"value"`.
Tags tags_of(const OGRFeature& feature) {
    const auto field = [&feature](const char* name) -> std::string {
        const int index = feature.GetFieldIndex(name);
        return index >= 0 && feature.IsFieldSetAndNotNull(index) ? feature.GetFieldAsString(index) : "";
    };
    return [field, others = "," + field("other_tags")](const std::string& key) {
        const std::string lead = ",\"" + key + "\"=>\"";
        const std::size_t at = others.find(lead);
        if (at == std::string::npos) {
            return field(key.c_str());
        }
        std::string value;
        for (std::size_t i = at + lead.size(); i + 1 < others.size() && others[i] != '"'; ++i) {
            value += others[others[i] == '\\' ? ++i : i];
        }
        return value;
    };
}

std::string name_of(OGRLayer& layer, const OGRFeature& feature, const Tags& tags) {
    if (const std::string way = tags("osm_way_id"); !way.empty()) {
        return "way/" + way;
    }
    if (const std::string id = tags("osm_id"); !id.empty()) {
        return (feature.GetFieldIndex("osm_way_id") >= 0 ? "relation/" : "way/") + id;
    }
    const std::string id = tags("id");
    return fmt::format("{}/{}", layer.GetName(), id.empty() ? std::to_string(feature.GetFID()) : id);
}

struct Shape {
    std::vector<Point> points;
    double built_share{1};
    std::vector<Polygon> courtyards;
};

/// The outer rings, for dimension 2, or the lines, for dimension 1.
void collect_parts(const OGRGeometry* geometry, int dimension, std::vector<Shape>& parts) {
    if (geometry == nullptr || geometry->IsEmpty() != 0) {
        return;
    }
    const auto type = wkbFlatten(geometry->getGeometryType());
    if (OGR_GT_IsSubClassOf(type, wkbGeometryCollection) != 0) {
        for (const OGRGeometry* part : *geometry->toGeometryCollection()) {
            collect_parts(part, dimension, parts);
        }
    } else if (OGR_GT_IsNonLinear(type) != 0) {
        collect_parts(OGRGeometryUniquePtr{geometry->getLinearGeometry()}.get(), dimension, parts);
    } else if (type == wkbPolygon && dimension == 2) {
        const OGRPolygon& polygon = *geometry->toPolygon();
        const double share =
            polygon.getNumInteriorRings() > 0 ? polygon.get_Area() / polygon.getExteriorRing()->get_Area() : 1;
        parts.push_back({points_of(*polygon.getExteriorRing()), share > 0 ? share : 1});
        for (int i = 0; i < polygon.getNumInteriorRings(); ++i) {
            parts.back().courtyards.push_back(points_of(*polygon.getInteriorRing(i)));
        }
    } else if (type == wkbLineString && dimension == 1) {
        parts.push_back({points_of(*geometry->toLineString())});
    }
}

/// The stretches of a line that lie within a box.
std::vector<std::vector<Point>> stretches_within(const std::vector<Point>& line, const Box& box) {
    std::vector<std::vector<Point>> stretches;
    bool continues = false;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const Point from = line[i - 1];
        const Point step = line[i] - from;
        double enter = 0;
        double leave = 1;
        for (const auto axis : {&Point::x, &Point::y}) {
            const double low = box.min.*axis - from.*axis;
            const double high = box.max.*axis - from.*axis;
            if (step.*axis != 0) {
                enter = std::max(enter, std::min(low / step.*axis, high / step.*axis));
                leave = std::min(leave, std::max(low / step.*axis, high / step.*axis));
            } else if (low > 0 || high < 0) {
                leave = -1;
            }
        }
        if (enter < leave) {
            if (!continues) {
                stretches.push_back({from + step * enter});
            }
            stretches.back().push_back(leave == 1 ? line[i] : from + step * leave);
        }
        continues = enter < leave && leave == 1;
    }
    return stretches;
}

class SurveyReader {
public:
    SurveyReader(const VectorSource& source, const VectorSource& road_source, const GisOptions& options)
        : m_options{options},
          m_buildings{select_layer(source, building_theme, options.buildings_layer)},
          m_roads{select_layer(road_source, road_theme, options.roads_layer)} {
        require_field(m_buildings, options.rules.floors_field);
        require_field(m_buildings, options.rules.material_field);
        require_field(m_roads, options.rules.width_field);
        for (const VectorSource* each : {&source, &road_source == &source ? nullptr : &road_source}) {
            if (each != nullptr) {
                std::vector<OGRLayer*> layers = each->layers();
                std::erase_if(layers,
                              [this](OGRLayer* layer) { return layer != m_buildings.layer && layer != m_roads.layer; });
                each->read(layers, [this](OGRLayer& layer, const OGRFeature& feature) { take(layer, feature); });
            }
        }
        require_some(m_roads, road_theme, m_survey.streets.size());
        require_some(m_buildings, building_theme, m_survey.outlines.size());
    }

    GisMap build(Reporter& reporter) && {
        const std::string crs = project();
        auto built = in_file(m_buildings.where.file, [&] { return build_map(std::move(m_survey), reporter); });
        built.findings.insert(built.findings.end(), m_findings.begin(), m_findings.end());
        return {{std::move(built.map), {crs, built.origin}}, std::move(built.findings)};
    }

private:
    void take(OGRLayer& layer, const OGRFeature& feature) {
        const Tags tags = tags_of(feature);
        const std::string use = tags("building");
        const bool is_building = !use.empty() && use != "no";
        const std::string name = name_of(layer, feature, tags);
        std::vector<Shape> rings;
        std::vector<Shape> lines;
        collect_parts(feature.GetGeometryRef(), 2, rings);
        collect_parts(feature.GetGeometryRef(), 1, lines);
        const bool may_be_building = &layer == m_buildings.layer && (is_building || !m_buildings.needs_tag);
        const bool may_be_road = &layer == m_roads.layer && (!tags("highway").empty() || !m_roads.needs_tag);
        if (may_be_building && !rings.empty()) {
            take_building(name, tags, std::move(rings));
        } else if (may_be_road && !lines.empty()) {
            take_road(name, tags, lines);
        } else if (m_options.bbox && (lines.empty() || !in_bbox(lines.front().points.front()))) {
            return;
        } else if (is_building && !lines.empty()) {
            m_findings.push_back(
                {Finding::Kind::building, name, Finding::Action::dropped, "its outline is not closed"});
        } else if (!name.starts_with("way/") && !name.starts_with("relation/") && !(rings.empty() && lines.empty())) {
            // Most of OpenStreetMap is neither building nor road, but elsewhere an empty field may be an oversight.
            if (&layer == (rings.empty() ? m_roads.layer : m_buildings.layer)) {
                m_findings.push_back(
                    {rings.empty() ? Finding::Kind::road : Finding::Kind::building, name, Finding::Action::dropped,
                     rings.empty() ? "its field 'highway' is empty" : "its field 'building' is empty or no"});
            }
        } else if ((may_be_building || may_be_road) && rings.empty() && lines.empty()) {
            m_findings.push_back({may_be_building ? Finding::Kind::building : Finding::Kind::road, name,
                                  Finding::Action::dropped, "it has no outline or line"});
        }
    }

    [[nodiscard]] bool in_bbox(Point point) const {
        const auto& box = m_options.bbox;
        return !box ||
               (point.x >= box->min.x && point.x <= box->max.x && point.y >= box->min.y && point.y <= box->max.y);
    }

    static void note_extent(Selection& selection, const std::string& name, const std::vector<Point>& points) {
        for (const Point point : points) {
            if (!std::isfinite(point.x + point.y)) {
                throw Error{selection.where, fmt::format("{} has a coordinate that is not a number", in_quotes(name))};
            }
            selection.extent.include(point);
        }
    }

    void take_building(const std::string& name, const Tags& tags, std::vector<Shape> rings) {
        for (auto& [ring, built_share, courtyards] : rings) {
            note_extent(m_buildings, name, ring);
            const Box box = bounding_box(ring);
            if (in_bbox((box.min + box.max) / 2)) {
                m_survey.outlines.push_back(describe_building(name, tags, m_options.rules));
                m_survey.outlines.back().ring = std::move(ring);
                m_survey.outlines.back().built_share = built_share;
                m_survey.outlines.back().courtyards = std::move(courtyards);
            }
        }
    }

    void take_road(const std::string& name, const Tags& tags, const std::vector<Shape>& lines) {
        const auto unwanted = unwanted_class(tags, m_options.rules);
        for (const Shape& shape : lines) {
            const auto& line = shape.points;
            note_extent(m_roads, name, line);
            for (auto& stretch : m_options.bbox ? stretches_within(line, *m_options.bbox) : std::vector(1, line)) {
                if (unwanted) {
                    m_findings.push_back(
                        {Finding::Kind::road, name, Finding::Action::dropped, "its class is left out", *unwanted});
                } else {
                    m_survey.streets.push_back(describe_street(name, tags, m_options.rules));
                    m_survey.streets.back().points = std::move(stretch);
                }
            }
        }
    }

    void require_some(const Selection& selection, const Theme& theme, std::size_t count) const {
        if (count > 0) {
            return;
        }
        const Box& extent = selection.extent;
        if (m_options.bbox && !extent.empty()) {
            throw Error{selection.where, fmt::format("there are no {} within --bbox", theme.plural),
                        fmt::format("it takes WEST,SOUTH,EAST,NORTH, and the {} span {:.9g},{:.9g},{:.9g},{:.9g}",
                                    theme.plural, extent.min.x, extent.min.y, extent.max.x, extent.max.y)};
        }
        throw Error{selection.where, fmt::format("the source has no {}", theme.plural),
                    theme.dimension == 2
                        ? "a map needs building polygons: take an extract that has some, or name their layer with "
                          "--buildings-layer"
                        : "a map needs road lines: take an extract that has some, or name their layer with "
                          "--roads-layer or their file with --roads"};
    }

    /// Absent if --crs has to name it. GeoJSON claims degrees for any coordinates.
    [[nodiscard]] std::optional<Crs> own_crs(const Selection& selection) const {
        auto crs = stated_crs(selection.layer->GetSpatialRef());
        const Box& box = selection.extent;
        const bool fits_degrees = box.min.x >= -360 && box.max.x <= 360 && box.min.y >= -90 && box.max.y <= 90;
        if (crs && (crs->IsGeographic() == 0 || fits_degrees)) {
            return crs;
        }
        if (!m_options.crs) {
            throw Error{selection.where,
                        fmt::format("the layer {} has no CRS{}", in_quotes(selection.layer->GetName()),
                                    crs ? ", and its coordinates are not degrees" : ""),
                        "name its coordinate reference system with --crs, as in --crs EPSG:32635"};
        }
        return std::nullopt;
    }

    /// Takes the survey to metres, and gives their CRS.
    std::string project() {
        const auto own_buildings = own_crs(m_buildings);
        const auto own_roads = own_crs(m_roads);
        const Crs named = m_options.crs ? parse_crs(*m_options.crs) : Crs{};
        const Crs& of_buildings = own_buildings ? *own_buildings : named;
        const Crs& of_roads = own_roads ? *own_roads : named;
        Box extent;
        for (const auto& street : m_survey.streets) {
            std::ranges::for_each(street.points, [&](Point point) { extent.include(point); });
        }
        const Crs grid = m_options.crs && own_buildings && own_roads && of_roads.IsSame(&named) == 0
                             ? parse_grid(*m_options.crs)
                             : local_grid(of_roads, extent, m_roads.where);
        const Projection for_buildings{of_buildings, grid, m_buildings.where};
        for (auto& outline : m_survey.outlines) {
            for_buildings.apply(outline.ring);
            for (auto& courtyard : outline.courtyards) {
                for_buildings.apply(courtyard);
            }
        }
        const Projection for_roads{of_roads, grid, m_roads.where};
        if (m_options.crs) {
            require_true_metres(grid, for_roads(extent.min), m_roads.where);
        }
        for (auto& street : m_survey.streets) {
            for_roads.apply(street.points);
        }
        return crs_text(grid);
    }

    const GisOptions& m_options;
    Selection m_buildings;
    Selection m_roads;
    Survey m_survey;
    std::vector<Finding> m_findings;
};

}  // namespace
}  // namespace gis

GisMap read_gis(const std::string& path, const GisOptions& options, Reporter& reporter) {
    const gis::VectorSource source{path};
    if (options.roads_file) {
        const gis::VectorSource roads{*options.roads_file};
        return gis::SurveyReader{source, roads, options}.build(reporter);
    }
    if (gis::is_exported_map(source) && !options.bbox && !options.buildings_layer && !options.roads_layer) {
        return {gis::read_exported_map(source, options)};
    }
    return gis::SurveyReader{source, source, options}.build(reporter);
}

}  // namespace scenario
