// Reading the buildings and roads of a real place.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "formats/io/text/input.hpp"
#include "formats/town/gis/crs.hpp"
#include "formats/town/gis/layers.hpp"
#include "formats/town/gis/neighbours.hpp"
#include "formats/town/gis/stretches.hpp"
#include "libscenario/base/core/words.hpp"
#include "libscenario/base/geometry/segments.hpp"
#include "libscenario/town/conversion/box_index.hpp"

namespace scenario::gis {
namespace {

/// Which features of a layer are buildings, or roads: none, those with OpenStreetMap's tag, or all that have the shape.
enum class Take { none, tagged, all };

/// Where the buildings or the roads come from.
struct Input {
    const VectorSource& source;
    OGRLayer* layer{};  ///< Null for OpenStreetMap.
    Box extent;         ///< Of all that it holds, within the user's box or not.
};

bool is_highway(const osm::Tags& tags) {
    return !tags["highway"].empty() || tags["place"] == "square";
}

/// A closed way, or a polygon made of one, may be just a road round a loop.
bool is_square(const osm::Feature& feature) {
    const osm::Tags& tags = feature.tags;
    return !feature.areas.empty() && is_highway(tags) && tags["area"] != "no" &&
           (is_set(tags, "area") || tags["place"] == "square" || feature.name.starts_with("relation/") ||
            (feature.lines.empty() && is_among(tags["highway"], "pedestrian footway")));
}

bool has_object_of_tags(OGRLayer& layer) {
    const int field = layer.GetLayerDefn()->GetFieldIndex("tags");
    return field >= 0 && layer.GetLayerDefn()->GetFieldDefn(field)->GetSubType() == OFSTJSON;
}

bool have_same_crs(OGRLayer* a, OGRLayer* b) {
    const Crs* first = a != nullptr ? a->GetSpatialRef() : nullptr;
    const Crs* second = b != nullptr ? b->GetSpatialRef() : nullptr;
    return a != nullptr && b != nullptr &&
           (first == second || (first != nullptr && second != nullptr && first->IsSame(second) != 0));
}

class SurveyReader {
public:
    SurveyReader(const VectorSource& source, const VectorSource& road_source, const ReadOptions& options)
        : m_options{options},
          m_buildings{source, find_layer(source, Theme::buildings, options.buildings_layer)},
          m_roads{road_source, find_layer(road_source, Theme::roads, options.roads_layer)} {
        for (const auto& field : {options.rules.floors_field, options.rules.material_field, options.rules.use_field}) {
            require_field(source, m_buildings.layer, field);
        }
        require_field(road_source, m_roads.layer, options.rules.width_field);
        read(source);
        if (&road_source != &source) {
            read(road_source);
        }
        drop_buildings_beneath_others();
        require_some(m_roads, "roads", m_survey.streets.size() + m_survey.squares.size());
        if (options.needs_buildings || options.buildings_layer) {
            require_some(m_buildings, "buildings", m_survey.outlines.size());
        }
    }

    ReadMap build(Reporter& reporter) && {
        const auto clues = m_clues.guesses(m_survey.outlines);
        const std::string crs = project();
        guess_floors(m_survey.outlines, m_building_tags, m_options.rules);
        const std::vector<bool> is_dwarfed = dwarfed_by_neighbours(m_survey.outlines);
        for (std::size_t i = 0; i < clues.size(); ++i) {
            classify_building(m_survey.outlines[i], m_building_tags[i], m_options.rules, clues[i], is_dwarfed[i]);
        }
        auto built = in_file(m_buildings.source.where().file, [&] { return build_map(std::move(m_survey), reporter); });
        built.findings.insert(built.findings.end(), m_findings.begin(), m_findings.end());
        return {{std::move(built.map), {crs, built.origin}}, std::move(built.details), std::move(built.findings)};
    }

private:
    void read(const VectorSource& source) {
        const bool has_buildings = &source == &m_buildings.source;
        const bool has_roads = &source == &m_roads.source;
        if (source.is_osm()) {
            const auto wants = [](const osm::Tags& tags) {
                return !tags["building"].empty() || is_highway(tags) || UseClues::is_clue(tags);
            };
            osm::read_features(source.osm_file(), {wants, m_options.bbox}, [&](osm::Feature feature) {
                take(std::move(feature), has_buildings ? Take::tagged : Take::none,
                     has_roads ? Take::tagged : Take::none, has_buildings);
            });
        }
        for (OGRLayer* layer : source.layers()) {
            const auto which = [&](const Input& input, const char* tag) {
                return layer != input.layer
                           ? Take::none
                           : (has_field(*layer, tag) || has_object_of_tags(*layer) ? Take::tagged : Take::all);
            };
            const auto has_any = [&](std::initializer_list<const char*> fields) {
                return std::ranges::any_of(fields, [&](const char* field) { return has_field(*layer, field); });
            };
            const Take buildings = which(m_buildings, "building");
            // Squares are polygons, so they may be in the layer of the buildings.
            const bool may_have_squares =
                has_roads && layer != m_roads.layer && buildings != Take::none && have_same_crs(layer, m_roads.layer);
            const Take roads = may_have_squares ? Take::tagged : which(m_roads, "highway");
            const bool has_clues = has_any({"amenity", "shop", "office", "tourism", "landuse", "other_tags", "tags"}) &&
                                   have_same_crs(layer, m_buildings.layer);
            if (buildings != Take::none || roads != Take::none || has_clues) {
                read_features(source, *layer,
                              [&](osm::Feature feature) { take(std::move(feature), buildings, roads, has_clues); });
            }
        }
    }

    void take(osm::Feature feature, Take buildings, Take roads, bool may_be_clue) {
        const bool has_area = !feature.areas.empty();
        const bool has_shape = has_area || !feature.lines.empty();
        const bool is_door = !feature.points.empty() && feature.tags["building"] == "entrance";
        const bool is_tagged_building = is_set(feature.tags, "building") && !is_door;
        const bool is_tagged_road = roads != Take::none && is_highway(feature.tags) && feature.points.empty();
        // ogr2ogr puts a building that is not closed among the lines.
        const bool is_building = is_tagged_building
                                     ? buildings != Take::none || (roads == Take::tagged && !has_area)
                                     : buildings == Take::all && !is_tagged_road && feature.lines.empty();
        const bool is_road =
            is_tagged_road || (roads == Take::all && (has_shape ? !feature.lines.empty() : !is_building));
        if (may_be_clue && !feature.is_deleted && !(is_building && has_area)) {
            m_clues.add(feature);
        }
        const auto fault = [&](bool is_usable) -> const char* {
            if (feature.is_deleted || is_usable) {
                return feature.is_deleted ? "it is marked as deleted" : nullptr;
            }
            return feature.is_clipped ? "the file lacks too many of its nodes or ways"
                                      : (has_shape ? "its outline is not closed" : "it has no outline or line");
        };
        if (is_building) {
            note_extent(feature, m_buildings);
            const char* reason = fault(has_area);
            reason = reason != nullptr ? reason : why_not_standing(feature.tags);
            reason != nullptr ? drop(Finding::Kind::building, feature, reason) : take_building(feature);
        }
        if (is_road && !feature.name.starts_with("node/")) {
            note_extent(feature, m_roads);
            const char* reason = fault(has_shape);
            reason != nullptr ? drop(Finding::Kind::road, feature, reason) : take_road(std::move(feature));
        } else if (!is_building && has_shape && (has_area ? buildings : roads) == Take::tagged &&
                   !feature.name.starts_with("way/") && !feature.name.starts_with("relation/")) {
            // Most of OpenStreetMap is neither building nor road, but elsewhere an empty field may be an oversight.
            drop(has_area ? Finding::Kind::building : Finding::Kind::road, feature,
                 has_area ? "its field 'building' is empty or no" : "its field 'highway' is empty");
        }
    }

    [[nodiscard]] bool in_bbox(const Polygon& points) const {
        const Box box = bounding_box(points);
        const Point middle = (box.min + box.max) / 2;
        return !m_options.bbox || overlap(*m_options.bbox, {middle, middle});
    }

    void drop(Finding::Kind kind, const osm::Feature& feature, const char* reason, const std::string& detail = {}) {
        if (!m_options.bbox ||
            (feature.areas.empty() ? !lines_of(feature).empty() : in_bbox(feature.areas[0].outline))) {
            m_findings.push_back({kind, feature.name, Finding::Action::dropped, reason, detail});
        }
    }

    static void note_extent(const osm::Feature& feature, Input& input) {
        const auto note = [&](Point point) {
            if (!std::isfinite(point.x + point.y)) {
                throw Error{input.source.where(),
                            fmt::format("{} has a coordinate that is not a number", in_quotes(feature.name))};
            }
            input.extent.include(point);
        };
        for (const auto& area : feature.areas) {
            std::ranges::for_each(area.outline, note);
            for (const Polygon& hole : area.holes) {
                std::ranges::for_each(hole, note);
            }
        }
        for (const auto& line : feature.lines) {
            std::ranges::for_each(line.points, note);
        }
    }

    void take_building(const osm::Feature& feature) {
        for (const auto& [ring, holes] : feature.areas) {
            if (!in_bbox(ring)) {
                continue;
            }
            auto& outline =
                m_survey.outlines.emplace_back(describe_building(feature.name, feature.tags, m_options.rules));
            m_building_tags.push_back(feature.tags);
            outline.ring = ring;
            outline.courtyards = holes;
            if (feature.is_clipped) {
                outline.findings.push_back({Finding::Kind::building, feature.name, Finding::Action::repaired,
                                            "the file lacks a part of its outline"});
            }
        }
    }

    [[nodiscard]] std::vector<osm::Line> lines_of(const osm::Feature& feature) const {
        std::vector<osm::Line> lines = feature.lines;
        for (std::size_t i = 0; feature.lines.empty() && i < feature.areas.size(); ++i) {
            lines.push_back({feature.areas[i].outline});
        }
        if (m_options.bbox) {
            for (osm::Line& line : std::exchange(lines, {})) {
                std::ranges::move(stretches_within(std::move(line), *m_options.bbox), std::back_inserter(lines));
            }
        }
        return lines;
    }

    void take_road(osm::Feature feature) {
        if (const auto unwanted = unwanted_class(feature.tags, m_options.rules)) {
            drop(Finding::Kind::road, feature, "its class is left out", *unwanted);
            return;
        }
        Survey::Street street = describe_street(feature.name, feature.tags, m_options.rules);
        if (feature.is_clipped) {
            street.findings.push_back({Finding::Kind::road, feature.name, Finding::Action::repaired,
                                       "it is cut where the file lacks its nodes"});
        }
        if (is_square(feature)) {
            for (auto& [ring, holes] : feature.areas) {
                if (!m_options.bbox || overlap(*m_options.bbox, bounding_box(ring))) {
                    street.points = std::move(ring);
                    m_survey.squares.push_back({street, std::move(holes)});
                }
            }
            return;
        }
        for (auto& [points, nodes] : lines_of(feature)) {
            street.points = std::move(points);
            street.nodes = std::move(nodes);
            m_survey.streets.push_back(street);
        }
    }

    /// A negative layer alone does not mean underground, since a house under a bridge has one too.
    void drop_buildings_beneath_others() {
        auto& outlines = m_survey.outlines;
        if (std::ranges::none_of(m_building_tags, [](const osm::Tags& tags) { return layer_of(tags) < 0; })) {
            return;
        }
        std::vector<Box> middles(outlines.size());
        for (std::size_t i = 0; i < outlines.size(); ++i) {
            if (layer_of(m_building_tags[i]) >= 0 && !is_among(m_building_tags[i]["building"], "roof bridge")) {
                middles[i].include(centroid(outlines[i].ring));
            }
        }
        const conversion::BoxIndex index{middles};
        std::size_t kept = 0;
        for (std::size_t i = 0; i < outlines.size(); ++i) {
            const auto is_above = [&](std::size_t other) { return contains(outlines[i].ring, middles[other].min); };
            if (layer_of(m_building_tags[i]) < 0 && index.any(bounding_box(outlines[i].ring), is_above)) {
                m_findings.push_back(
                    {Finding::Kind::building, outlines[i].source, Finding::Action::dropped, "it is underground"});
            } else {
                std::swap(outlines[kept], outlines[i]);
                std::swap(m_building_tags[kept++], m_building_tags[i]);
            }
        }
        outlines.resize(kept);
    }

    void require_some(const Input& input, std::string_view plural, std::size_t count) const {
        if (count > 0) {
            return;
        }
        const Location& where = input.source.where();
        if (const Box& extent = input.extent; m_options.bbox) {
            throw Error{where, fmt::format("there are no {} within `bbox`", plural),
                        "it takes WEST,SOUTH,EAST,NORTH" +
                            (extent.empty() ? std::string{}
                                            : fmt::format(", and the {} span {:.9g},{:.9g},{:.9g},{:.9g}", plural,
                                                          extent.min.x, extent.min.y, extent.max.x, extent.max.y))};
        }
        const auto kind = plural == "roads" ? Finding::Kind::road : Finding::Kind::building;
        if (const auto first = std::ranges::find(m_findings, kind, &Finding::kind);
            first != m_findings.end() && input.source.is_osm()) {
            throw Error{where,
                        fmt::format("the source has no {} that can be used; {} is left out because {}", plural,
                                    first->source, first->reason),
                        "a download from Overpass needs the nodes too: end the query with 'out geom;'"};
        }
        throw Error{where, fmt::format("the source has no {}", plural),
                    fmt::format("take an extract that has some, or name their layer with `{}-layer`{}", plural,
                                plural == "roads" ? " or their file with `roads`"
                                                  : "; a map of roads alone needs `population`")};
    }

    /// Absent if the user has to name it. GeoJSON claims degrees for any coordinates.
    [[nodiscard]] std::optional<Crs> own_crs(const Input& input) const {
        auto crs = input.layer != nullptr ? stated_crs(input.layer->GetSpatialRef()) : degrees_crs();
        if (crs && (crs->IsGeographic() == 0 || fits_degrees(input.extent))) {
            return crs;
        }
        if (!m_options.crs) {
            throw Error{input.source.where(),
                        fmt::format("the layer {} has no CRS{}", in_quotes(input.layer->GetName()),
                                    crs ? ", and its coordinates are not degrees" : ""),
                        "name its coordinate reference system with `crs`, such as EPSG:32635"};
        }
        return std::nullopt;
    }

    /// Takes the survey to metres, and gives their CRS.
    std::string project() {
        const auto own_buildings = own_crs(m_survey.outlines.empty() ? m_roads : m_buildings);
        const auto own_roads = own_crs(m_roads);
        const Crs named = m_options.crs ? parse_crs(*m_options.crs) : Crs{};
        const Crs& of_roads = own_roads ? *own_roads : named;
        const Location& where = m_roads.source.where();
        std::vector<Polygon*> road_shapes;
        road_shapes.reserve(m_survey.streets.size());
        for (auto& street : m_survey.streets) {
            road_shapes.push_back(&street.points);
        }
        for (auto& [street, holes] : m_survey.squares) {
            road_shapes.push_back(&street.points);
            std::ranges::for_each(holes, [&](Polygon& hole) { road_shapes.push_back(&hole); });
        }
        Box extent;
        for (const Polygon* shape : road_shapes) {
            std::ranges::for_each(*shape, [&](Point point) { extent.include(point); });
        }
        const Crs grid = m_options.crs && own_buildings && own_roads && of_roads.IsSame(&named) == 0
                             ? parse_grid(*m_options.crs)
                             : local_grid(of_roads, extent, where);
        const Projection for_buildings{own_buildings ? *own_buildings : named, grid, m_buildings.source.where()};
        for (auto& outline : m_survey.outlines) {
            for_buildings.apply(outline.ring);
            double open = 0;
            for (auto& courtyard : outline.courtyards) {
                for_buildings.apply(courtyard);
                open += std::abs(signed_area(courtyard) / signed_area(outline.ring));
            }
            outline.built_share = open < 1 ? 1 - open : 1;
        }
        const Projection for_roads{of_roads, grid, where};
        if (m_options.crs) {
            require_true_metres(grid, for_roads(extent.min), where);
        }
        for (Polygon* shape : road_shapes) {
            for_roads.apply(*shape);
        }
        return crs_text(grid);
    }

    const ReadOptions& m_options;
    Input m_buildings;
    Input m_roads;
    Survey m_survey;
    std::vector<osm::Tags> m_building_tags;  ///< For each outline.
    UseClues m_clues;
    std::vector<Finding> m_findings;
};

}  // namespace

ReadMap read_map(const std::string& path, const ReadOptions& options, Reporter& reporter) {
    const GdalScope scope;
    const VectorSource source{path};
    if (options.roads_file) {
        const VectorSource roads{*options.roads_file};
        return SurveyReader{source, roads, options}.build(reporter);
    }
    if (is_exported_map(source) && !options.bbox && !options.buildings_layer && !options.roads_layer) {
        return read_exported_map(source, options);
    }
    return SurveyReader{source, source, options}.build(reporter);
}

}  // namespace scenario::gis
