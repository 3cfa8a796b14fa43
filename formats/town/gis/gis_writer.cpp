#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>
#include <map>
#include <set>
#include <unordered_map>

#include "formats/town/gis/layer_writer.hpp"
#include "formats/town/gis/legacy_fields.hpp"
#include "formats/town/gis/source.hpp"
#include "formats/town/rescue/map_folder.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::gis {
namespace {

namespace fs = std::filesystem;

template <typename Record, std::size_t Count>
Cells cells_of(const Record& record, const std::array<IntegerField<Record>, Count>& fields) {
    Cells cells;
    for (const auto& field : fields) {
        cells.push_back({field.name, record.*field.member});
    }
    return cells;
}

template <typename Numbers>
std::string spaced(const Numbers& numbers) {
    return fmt::format("{}", fmt::join(numbers, " "));
}

std::string role_name(const Fixture& fixture) {
    constexpr std::array names{"fire_station",   "police_office", "ambulance_center",
                               "refuge",         "fire_brigade",  "police_force",
                               "ambulance_team", "fire",          "important"};
    return fixture.kind == Fixture::Kind::other ? fixture.element : names.at(static_cast<std::size_t>(fixture.kind));
}

/// The fields that come from the scenario and from the tables beside a map.
class ExtraFields {
public:
    explicit ExtraFields(const Export& map)
        : m_details{map.details},
          m_joined{map.joined},
          m_has_residents{m_details.residents() > 0},
          m_has_districts{!m_details.districts().empty()} {
        for (const Fixture& fixture : map.scenario ? map.scenario->fixtures : std::vector<Fixture>{}) {
            if (!is_rescuer(fixture.kind)) {
                (fixture.element == "hydrant" ? m_road_roles : m_roles)[fixture.place].insert(role_name(fixture));
            }
            if (fixture.kind == Fixture::Kind::important_building &&
                std::holds_alternative<LegacyMap>(map.content.map)) {
                m_importance[fixture.place] = fixture.value;
            }
        }
    }

    Cell role(PlaceId building) { return {"role", spaced(m_roles[building])}; }

    /// `index` is the place's position in the map's list.
    Cells with_building(Cells cells, std::size_t index, PlaceId id) {
        if (!m_importance.empty()) {
            cells.push_back({"importance", m_importance.contains(id) ? m_importance[id] : 1});
        }
        if (!m_details.buildings.empty()) {
            const BuildingDetails& building = m_details.buildings.at(index);
            cells.insert(cells.end(), {{"source", building.source},
                                       {"name", building.name},
                                       {"use", std::string{m_details.has_uses ? to_string(building.use) : ""}},
                                       {"structure", building.structure}});
            add_census_fields(cells, building);
        }
        add_joined_fields(cells, &JoinedTable::of_buildings, index);
        return cells;
    }

    Cells with_road(Cells cells, std::size_t index, PlaceId id) {
        if (!m_road_roles.empty()) {
            cells.push_back({"role", spaced(m_road_roles[id])});
        }
        if (!m_details.roads.empty()) {
            const RoadDetails& road = m_details.roads.at(index);
            cells.insert(cells.end(), {{"source", road.source},
                                       {"name", road.name},
                                       {"level", road.level},
                                       {"walkable", std::string{road.walkable ? "yes" : "no"}}});
            add_census_fields(cells, road);
        }
        add_joined_fields(cells, &JoinedTable::of_roads, index);
        return cells;
    }

private:
    /// A column whose name is taken gets its table's name before it, unless it only repeats what a place is called.
    void add_joined_fields(Cells& cells, JoinedTable::Rows JoinedTable::* layer, std::size_t place) const {
        const auto is_taken = [&](const std::string& name) {
            const auto is_same = [](unsigned char one, unsigned char other) {
                return std::tolower(one) == std::tolower(other);
            };
            return std::ranges::any_of(
                       cells, [&](const Cell& cell) { return std::ranges::equal(cell.name, name, is_same); }) ||
                   is_among(lower_case(name), "fid geom geometry");
        };
        for (const JoinedTable& table : m_joined) {
            for (std::size_t i = 0; i < table.columns.size() && !(table.*layer).empty(); ++i) {
                const JoinedTable::Column& column = table.columns[i];
                Cell cell{column.name, {}};
                if (is_taken(cell.name) && is_among(lower_case(cell.name), "name district")) {
                    continue;
                }
                while (is_taken(cell.name)) {
                    cell.name.insert(0, table.name + '_');
                }
                const std::optional<std::size_t> row = (table.*layer)[place];
                if (column.texts.empty()) {
                    cell.value = Real{row ? column.numbers[*row] : std::nullopt};
                } else {
                    cell.value = row ? column.texts[*row] : std::string{};
                }
                cells.push_back(std::move(cell));
            }
        }
    }

    void add_census_fields(Cells& cells, const auto& place) const {
        if (m_has_residents) {
            cells.push_back({"residents", Real{place.residents}});
        }
        if (m_has_districts) {
            cells.push_back({"district", place.district});
        }
    }

    const PlaceDetails& m_details;
    std::span<const JoinedTable> m_joined;
    bool m_has_residents;
    bool m_has_districts;
    std::map<PlaceId, std::set<std::string>> m_roles;
    std::map<PlaceId, std::set<std::string>> m_road_roles;
    std::map<PlaceId, std::int32_t> m_importance;
};

void write_layers(LayerWriter& writer, const LegacyMap& map, ExtraFields& extra) {
    writer.begin("buildings", wkbPolygon);
    for (const auto& building : map.buildings) {
        Polygon outline;
        for (const auto corner : building.outline) {
            outline.push_back(corner.metres());
        }
        Cells cells = cells_of(building, building_fields);
        cells.insert(cells.begin() + 2, {{"material", std::string{to_string(building.material)}},
                                         extra.role(building.id),
                                         {"entrances", spaced(building.entrances)}});
        // A GIS closes every ring, and a Shapefile turns it clockwise.
        cells.insert(cells.end(), {{"label_x_mm", building.position.x},
                                   {"label_y_mm", building.position.y},
                                   {"closed", outline.empty() || outline.front() == outline.back() ? 1 : 0},
                                   {"clockwise", signed_area(outline) < 0 ? 1 : 0},
                                   {"odd_size", building.declared_size}});
        writer.add(extra.with_building(std::move(cells), &building - map.buildings.data(), building.id),
                   std::move(outline));
    }
    std::unordered_map<PlaceId, Point> nodes;
    for (const auto& node : map.nodes) {
        nodes.try_emplace(node.id, node.position.metres());
    }
    writer.begin("roads", wkbLineString);
    for (const auto& road : map.roads) {
        Cells cells = cells_of(road, road_fields);
        cells.push_back({"odd_size", road.declared_size});
        const bool has_ends = nodes.contains(road.head) && nodes.contains(road.tail);
        writer.add(extra.with_road(std::move(cells), &road - map.roads.data(), road.id),
                   has_ends ? std::vector{nodes[road.head], nodes[road.tail]} : std::vector<Point>{});
    }
    writer.begin("nodes", wkbPoint);
    for (const auto& node : map.nodes) {
        Cells cells = cells_of(node, node_fields);
        cells.insert(
            cells.end(),
            {{"edges", spaced(node.edges)}, {"traffic", spaced(node.traffic)}, {"odd_size", node.declared_size}});
        writer.add(cells, {node.position.metres()});
    }
}

void write_layers(LayerWriter& writer, const ModernMap& map, ExtraFields& extra) {
    const auto neighbours = [](const ModernMap::Area& area) {
        std::set<PlaceId> ids;
        for (const auto& side : area.sides) {
            if (side.neighbour) {
                ids.insert(*side.neighbour);
            }
        }
        return Cell{"neighbours", spaced(ids)};
    };
    writer.begin("buildings", wkbPolygon);
    for (const auto& area : map.buildings) {
        Cells cells{
            {"id", area.id},     {"floors", area.floors},         {"material", std::string{to_string(area.material)}},
            extra.role(area.id), {"importance", area.importance}, neighbours(area)};
        writer.add(extra.with_building(std::move(cells), &area - map.buildings.data(), area.id), area.outline());
    }
    writer.begin("roads", wkbPolygon);
    for (const auto& area : map.roads) {
        writer.add(extra.with_road({{"id", area.id}, neighbours(area)}, &area - map.roads.data(), area.id),
                   area.outline());
    }
}

void write_people(LayerWriter& writer, const Scenario& scenario, const Town& town) {
    const TownIndex index{town};
    std::int32_t count = 0;
    const auto add = [&](std::string kind, const Civilian& person) {
        const bool has_age = person.age != Civilian::unknown_age;
        writer.add({{"id", ++count},
                    {"kind", std::move(kind)},
                    {"gender", static_cast<std::int32_t>(person.gender)},
                    {"age", has_age ? std::optional<std::int32_t>{person.age} : std::nullopt},
                    {"place", std::string{person.indoors ? "building" : (index.road(person.place) ? "road" : "node")}},
                    {"place_id", person.place},
                    {"offset_mm", person.offset}},
                   {position_of(person, town, index)});
    };
    writer.begin("people", wkbPoint);
    for (const Civilian& civilian : scenario.civilians) {
        add("civilian", civilian);
    }
    for (const Fixture& fixture : scenario.fixtures) {
        if (is_rescuer(fixture.kind)) {
            add(role_name(fixture), {.place = fixture.place,
                                     .offset = fixture.value,
                                     .indoors = fixture.value == 0 && index.building(fixture.place)});
        }
    }
}

Json notes_on(const MapFolder& content) {
    Json notes = json_of(content.georeference);
    if (const auto* map = std::get_if<LegacyMap>(&content.map)) {
        for (const auto& header : {map->node_header, map->road_header, map->building_header}) {
            notes["headers"].push_back({header.zone, header.offset_north, header.offset_east});
        }
    }
    return notes;
}

/// Layers and indexes of an earlier export would pass for part of this one.
void remove_outdated(Outputs& outputs, const fs::path& folder, const Format& format,
                     const std::set<std::string>& written) {
    const std::vector<std::string> extensions =
        format.extension == ".shp" ? std::vector<std::string>{".shp", ".shx", ".dbf", ".prj", ".cpg", ".qix"}
                                   : std::vector{format.extension};
    for (const char* layer : exported_layers) {
        for (const std::string& extension : extensions) {
            if (!written.contains(layer + extension)) {
                outputs.remove(folder / (layer + extension));
            }
        }
    }
}

}  // namespace

const std::vector<Format>& formats() {
    // A date in a file would make each run's bytes differ. Nine decimals of a degree are a tenth of a millimetre.
    static const std::vector<Format> formats{
        {"GPKG", ".gpkg", true},
        {"GeoJSON", ".geojson", false, {}, {"COORDINATE_PRECISION=9"}, true},
        {"ESRI Shapefile", ".shp", false, {}, {"DBF_DATE_LAST_UPDATE=2000-01-01", "ENCODING=UTF-8"}},
        {"FlatGeobuf", ".fgb", false, {}, {"SPATIAL_INDEX=NO"}},
        {"GeoJSONSeq", ".geojsonl", false, {}, {"COORDINATE_PRECISION=9"}, true},
        {"KML", ".kml", true, {}, {}, true},
        {"GML", ".gml", true},
        {"SQLite", ".sqlite", true},
        {"CSV", ".csv", false, {}, {"GEOMETRY=AS_WKT"}},
    };
    return formats;
}

void write_map(Outputs& outputs, const std::filesystem::path& path, const Format& format, const Export& map,
               Reporter& reporter) {
    if (map.content.georeference.crs.empty() && format.in_degrees) {
        const char* advice = "name the map's CRS with `crs`; that of the Kobe maps is EPSG:30165";
        if (format.driver != "GeoJSON") {
            throw Error{fmt::format("{} holds only degrees, and the map has no CRS", format.driver), advice};
        }
        reporter.warn({}, "the map has no CRS, so the GeoJSON is in local metres, which a GIS will take for degrees",
                      advice);
    }
    const GdalScope scope;
    const CPLConfigOptionSetter date{"OGR_CURRENT_DATE", "2000-01-01T00:00:00.000Z", true};
    ExtraFields extra{map};
    LayerWriter writer{path, format, map};
    std::visit([&](const auto& places) { write_layers(writer, places, extra); }, map.content.map);
    if (map.scenario) {
        write_people(writer, *map.scenario, make_town(map.content));
    }
    const Json notes = notes_on(map.content);
    if (format.one_file) {
        writer.finish(outputs, path.parent_path(), notes);
    } else {
        outputs.create_folder(path);
        remove_outdated(outputs, path, format, writer.finish(outputs, path, notes));
        write_json(outputs.open(path / notes_file), notes);
    }
}

}  // namespace scenario::gis
