#include <fmt/core.h>

#include "formats/io/text/numbers.hpp"
#include "formats/town/gis/crs.hpp"
#include "formats/town/gis/legacy_fields.hpp"
#include "formats/town/gis/source.hpp"
#include "formats/town/rescue/map_folder.hpp"
#include "libscenario/base/core/words.hpp"
#include "libscenario/town/conversion/legacy_builder.hpp"

// Reading back a legacy map that was written for a GIS, and perhaps edited there.

namespace scenario::gis {
namespace {

/// One feature, whose faults name it.
class Record {
public:
    Record(OGRLayer& layer, const OGRFeature& feature, const Location& where)
        : m_layer{layer}, m_feature{feature}, m_where{where} {}

    [[nodiscard]] Error error(std::string_view fault) const {
        return {m_where, fmt::format("feature {} of the layer '{}' {}", m_feature.GetFID(), m_layer.GetName(), fault),
                "correct it, or set `roads-layer` to roads to build a new map from the shapes alone"};
    }

    [[nodiscard]] bool has(const char* name) const { return m_feature.GetFieldIndex(name) >= 0; }

    [[nodiscard]] std::string text(const char* name) const {
        const int index = m_feature.GetFieldIndex(name);
        return index >= 0 && m_feature.IsFieldSetAndNotNull(index) ? m_feature.GetFieldAsString(index) : "";
    }

    [[nodiscard]] std::vector<std::int32_t> integers(const char* name) const {
        std::vector<std::int32_t> values;
        const std::string words = text(name);
        for (const std::string_view word : split(words, " ,")) {
            const auto value = parse_integer(word);
            if (value && *value == static_cast<std::int32_t>(*value)) {
                values.push_back(static_cast<std::int32_t>(*value));
            } else if (!word.empty()) {
                throw error(fmt::format("has {} for '{}', which takes whole numbers", in_quotes(words), name));
            }
        }
        return values;
    }

    [[nodiscard]] std::optional<std::int32_t> integer(const char* name) const {
        const auto values = integers(name);
        return values.empty() ? std::nullopt : std::optional{values.front()};
    }

    /// Sets the members that buildings.csv and roads.csv share.
    void fill_census(auto& details) const {
        const std::string residents = text("residents");
        details.residents = residents.empty() ? 0 : parse_number(residents).value_or(-1);
        if (details.residents < 0) {
            throw error(fmt::format("has {} for 'residents', and not a number of people", in_quotes(residents)));
        }
        details.district = text("district");
    }

    /// An empty field leaves its member as it is.
    template <typename Place, std::size_t Count>
    void fill(Place& place, const std::array<IntegerField<Place>, Count>& fields) const {
        for (const auto& [name, member] : fields) {
            const auto value = integer(name);
            const std::string_view key = name;
            if (!value && (key == "id" || key == "head" || key == "tail" || key == "length_mm" || key == "width_mm")) {
                throw error(fmt::format("has no '{}'", name));
            }
            place.*member = value.value_or(place.*member);
        }
        place.declared_size = integer("odd_size");
    }

    /// A point, or the outer ring of a polygon.
    [[nodiscard]] std::vector<Point> points() const {
        const OGRGeometry* geometry = m_feature.GetGeometryRef();
        if (geometry == nullptr || geometry->IsEmpty() != 0) {
            return {};
        }
        if (OGR_GT_IsSubClassOf(wkbFlatten(geometry->getGeometryType()), wkbGeometryCollection) != 0 &&
            geometry->toGeometryCollection()->getNumGeometries() == 1) {
            geometry = geometry->toGeometryCollection()->getGeometryRef(0);
        }
        switch (wkbFlatten(geometry->getGeometryType())) {
            case wkbPoint:
                return {{geometry->toPoint()->getX(), geometry->toPoint()->getY()}};
            case wkbPolygon:
                return points_of(*geometry->toPolygon()->getExteriorRing());
            default:
                throw error("is not a single point or polygon");
        }
    }

private:
    OGRLayer& m_layer;
    const OGRFeature& m_feature;
    const Location& m_where;
};

class ExportReader {
public:
    ExportReader(const VectorSource& source, const ReadOptions& options) : m_source{source} {
        if (!source.notes().bytes.empty()) {
            read_notes(source.notes());
        } else {
            place_without_notes();
        }
        if (m_place.crs.empty()) {
            const Point origin = std::exchange(m_place.origin, {});
            m_named = options.crs ? georeference_in({{}, {{}, origin}}, *options.crs) : Georeference{{}, origin};
        }
    }

    ReadMap read() && {
        each("nodes", [this](const Record& record, const Positions& points) { read_node(record, points); });
        each("buildings", [this](const Record& record, const Positions& points) { read_building(record, points); });
        OGRLayer& roads = *m_source.layer("roads");
        m_source.read(roads, [&](const OGRFeature& feature) { read_road({roads, feature, m_source.where()}); });
        // Whoever deletes a road in a GIS does not strike it from the lists of its nodes.
        if (const std::size_t faults = kernel_problems(m_map).size(); faults > 0) {
            LegacyMap relinked = m_map;
            link_nodes(relinked);
            if (kernel_problems(relinked).size() < faults) {
                m_map = std::move(relinked);
            }
        }
        return {{std::move(m_map), m_named.value_or(m_place)}, std::move(m_details)};
    }

private:
    using Positions = std::vector<LegacyMap::Position>;

    void read_notes(const Source& notes) {
        const Json document = parse_json(notes);
        m_place = georeference_of(document, notes.name);
        const auto damaged = [&] {
            return Error{locate_json(notes, Json::json_pointer{"/headers"}), "the map's headers are damaged",
                         "export the map again"};
        };
        try {
            std::size_t index = 0;
            for (auto* header : {&m_map.node_header, &m_map.road_header, &m_map.building_header}) {
                const Json& stored = document.at("headers").at(index++);
                const auto values = stored.get<std::array<std::int32_t, 3>>();
                if (stored != Json(values)) {
                    throw damaged();  // A number was cut to fit.
                }
                *header = {values[0], values[1], values[2]};
            }
        } catch (const Json::exception&) {
            throw damaged();
        }
    }

    /// For a copy that another program made.
    void place_without_notes() {
        OGRLayer& nodes = *m_source.layer("nodes");
        const auto crs = stated_crs(nodes.GetSpatialRef());
        OGREnvelope extent;
        if (crs && nodes.GetExtent(&extent) == OGRERR_NONE && (crs->IsGeographic() == 0 || extent.MaxY <= 90)) {
            const Box box{{extent.MinX, extent.MinY}, {extent.MaxX, extent.MaxY}};
            const Crs grid = local_grid(*crs, box, m_source.where());
            const Point corner = Projection{*crs, grid, m_source.where()}(box.min);
            m_place = {crs_text(grid), {std::floor(corner.x), std::floor(corner.y)}};
            m_moved = true;
        }
    }

    template <typename Visit>
    void each(const char* name, const Visit& visit) const {
        OGRLayer* layer = m_source.layer(name);
        std::optional<Projection> projection;
        if (const auto crs = stated_crs(layer->GetSpatialRef()); crs && !m_place.crs.empty()) {
            projection.emplace(*crs, parse_crs(m_place.crs), m_source.where());
        }
        m_source.read(*layer, [&](const OGRFeature& feature) {
            const Record record{*layer, feature, m_source.where()};
            std::vector<Point> points = record.points();
            if (projection) {
                projection->apply(points);
            }
            Positions positions;
            for (const Point point : points) {
                positions.push_back(conversion::legacy_position((point - m_place.origin) * conversion::metre));
            }
            visit(record, positions);
        });
    }

    void read_node(const Record& record, const Positions& points) {
        if (points.size() != 1) {
            throw record.error("is not a point");
        }
        LegacyMap::Node node{
            .position = points.front(), .edges = record.integers("edges"), .traffic = record.integers("traffic")};
        record.fill(node, node_fields);
        if (node.traffic.size() != 6 * node.edges.size()) {
            node.traffic.clear();
        }
        m_map.nodes.push_back(std::move(node));
    }

    void read_road(const Record& record) {
        record.fill(m_map.roads.emplace_back(), road_fields);
        if (record.has("walkable")) {
            const std::string walkable = lower_case(record.text("walkable"));
            if (!walkable.empty() && walkable != "yes" && walkable != "no") {
                throw record.error(fmt::format("has {} for 'walkable', and not yes or no", in_quotes(walkable)));
            }
            m_details.roads.push_back({m_map.roads.back().id, record.text("source"), record.text("name"),
                                       record.integer("level").value_or(0), walkable != "no"});
            record.fill_census(m_details.roads.back());
        }
    }

    void read_building_details(const Record& record, PlaceId id) {
        const std::string word = lower_case(record.text("use"));
        const auto use = parse_use(word);
        if (!use && !word.empty()) {
            throw record.error(fmt::format("has the use {}, and not {}", in_quotes(word),
                                           listed({building_use_names.begin(), building_use_names.end()}, 10, "or")));
        }
        m_details.has_uses = m_details.has_uses || use;
        m_details.buildings.push_back({id, record.text("source"), record.text("name"), use.value_or(BuildingUse::home),
                                       record.text("structure")});
        record.fill_census(m_details.buildings.back());
    }

    void read_building(const Record& record, const Positions& points) {
        const auto material = parse_material(record.text("material"));
        if (!material) {
            throw record.error(
                fmt::format("has the material {}, and not WOOD, STEEL or RC", in_quotes(record.text("material"))));
        }
        Polygon ring;
        for (const auto point : points) {
            ring.push_back(point.metres() * conversion::metre);
        }
        // Areas and a label are worked out for a building that was drawn in the GIS.
        LegacyMap::Building building;
        if (!ring.empty()) {
            building =
                conversion::legacy_building(0, ring, centroid(ring), record.integer("floors").value_or(1), *material);
        }
        record.fill(building, building_fields);
        if (!m_moved) {
            building.position = {record.integer("label_x_mm").value_or(building.position.x),
                                 record.integer("label_y_mm").value_or(building.position.y)};
        }
        building.material = *material;
        building.entrances = record.integers("entrances");
        building.outline = points;
        if (signed_area(ring) * (record.integer("clockwise") == 1 ? 1 : -1) > 0) {
            std::ranges::reverse(building.outline);
        }
        if (record.integer("closed") == 0 && points.size() > 1) {
            building.outline.pop_back();
        }
        if (record.has("use")) {
            read_building_details(record, building.id);
        }
        m_map.buildings.push_back(std::move(building));
    }

    const VectorSource& m_source;
    LegacyMap m_map;
    PlaceDetails m_details;
    Georeference m_place;                 ///< How the layers' coordinates relate to the map's.
    std::optional<Georeference> m_named;  ///< For layers that are in the map's own coordinates.
    bool m_moved{};                       ///< Whether the origin is a new one.
};

}  // namespace

bool is_exported_map(const VectorSource& source) {
    const auto has = [&](const char* name, const char* field) {
        OGRLayer* layer = source.layer(name);
        return layer != nullptr && layer->GetLayerDefn()->GetFieldIndex(field) >= 0;
    };
    return has("nodes", "edges") && has("roads", "head") && has("roads", "width_mm") && has("buildings", "entrances");
}

ReadMap read_exported_map(const VectorSource& source, const ReadOptions& options) {
    return ExportReader{source, options}.read();
}

}  // namespace scenario::gis
