#include "formats/town/rescue/place_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <limits>
#include <unordered_map>

#include "formats/io/table/encoding.hpp"
#include "formats/io/table/table.hpp"
#include "formats/io/text/escape.hpp"
#include "formats/io/text/paths.hpp"
#include "formats/io/text/print.hpp"
#include "libscenario/base/core/words.hpp"
#include "libscenario/town/map/id_index.hpp"

namespace scenario {
namespace {

/// A folder with a legacy and a modern map has one pair of tables, which may list places of either.
enum class OtherIds { refuse, skip };

/// We write these tables in UTF-8, so the encoding of the user's tables counts only once one is saved in another.
Source read_place_source(const std::string& path, const std::shared_ptr<TableSettings>& settings) {
    Source source = read_source(path);
    source.table_settings = settings;
    try {
        static_cast<void>(utf8_text(source));
    } catch (const Error&) {
        return to_utf8(std::move(source), settings ? settings->encoding : "UTF-8");
    }
    return source;
}

/// Where a table of these kinds is laid over entries, an empty cell leaves what is there.
void overlay(std::string& entry, std::string_view cell) {
    if (!cell.empty()) {
        entry = cell;
    }
}

/// Finds the place that a row names.
class PlaceFinder {
public:
    template <typename Place>
    PlaceFinder(const Table& table, const std::vector<Place>& places)
        : m_table{table}, m_column{table.require({"id"})}, m_ids{index_ids(places)} {}

    void go_by_sources(const std::vector<BuildingDetails>& buildings) {
        for (std::size_t i = 0; i < buildings.size(); ++i) {
            m_sources.emplace(buildings[i].source, i);
        }
    }

    [[nodiscard]] std::string id(std::size_t row) const { return printable(m_table.value(row, m_column)); }

    [[nodiscard]] std::optional<std::size_t> place(std::size_t row) const {
        if (m_sources.empty()) {
            return find_id(m_ids,
                           m_table.whole_number(row, m_column, 0, std::numeric_limits<PlaceId>::max()).value_or(-1));
        }
        const auto found = m_sources.find(std::string{m_table.text(row, m_column)});
        return found != m_sources.end() ? std::optional{found->second} : std::nullopt;
    }

private:
    const Table& m_table;
    std::size_t m_column;
    IdIndex m_ids;
    std::unordered_map<std::string, std::size_t> m_sources;
};

/// Makes an entry for each place if there are none, and reads the columns of both tables into them.
/// `read_rest(entry, row)` adds the rest.
template <typename Details, typename Place>
void read_place_rows(const Table& table, const PlaceFinder& finder, const std::vector<Place>& places,
                     std::string_view kind, OtherIds other_ids, Reporter& reporter, std::vector<Details>& entries,
                     const auto& read_rest) {
    const auto source = table.find({"source"});
    const auto name = table.find({"name"});
    const auto residents = table.find({"residents"});
    const auto district = table.find({"district"});
    entries.resize(places.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
        entries[i].id = places[i].id;
    }
    std::vector<std::optional<std::size_t>> row_of(places.size());
    std::size_t skipped = 0;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const auto place = finder.place(row);
        if (!place && finder.id(row).empty()) {
            throw Error{table.location(row), "this row has no id", fmt::format("give the {}'s ID in the map", kind)};
        }
        if (!place && other_ids == OtherIds::skip) {
            ++skipped;
            continue;
        }
        if (!place) {
            throw Error{table.location(row), fmt::format("the map has no {} {}", kind, finder.id(row)),
                        "correct the ID, or remove this file if it belongs to another map"};
        }
        if (row_of[*place]) {
            throw Error{
                table.location(row),
                fmt::format("{} {} is already on line {}", kind, finder.id(row), table.location(*row_of[*place]).line),
                "keep one row for each"};
        }
        row_of[*place] = row;
        overlay(entries[*place].source, table.text(row, source));
        overlay(entries[*place].name, table.text(row, name));
        entries[*place].residents = table.number(row, residents, 0, 1e9).value_or(entries[*place].residents);
        overlay(entries[*place].district, table.text(row, district));
        read_rest(entries[*place], row);
    }
    table.report(reporter);
    if (skipped > 0) {
        reporter.warn({table.file()}, fmt::format("skipped {} with no {} in this map", counted(skipped, "row"), kind),
                      "the folder holds two maps; keep each in a folder of its own");
    }
}

BuildingUse use_named(std::string_view cell, const Table& table, std::size_t row) {
    const auto* found = std::ranges::find(building_use_names, lower_case(cell));
    if (found == building_use_names.end()) {
        throw Error{table.location(row), fmt::format("use {} is unknown", in_quotes(cell)),
                    "write " + listed({building_use_names.begin(), building_use_names.end()}, 10, "or")};
    }
    return static_cast<BuildingUse>(found - building_use_names.begin());
}

/// Gives how many rows have a use. `note_row(entry, row)` is told of each.
std::size_t read_building_rows(const Table& table, const Town& town, OtherIds other_ids, Reporter& reporter,
                               PlaceDetails& details, const auto& note_row) {
    const QuakeColumns quake_columns{table, table.find({"structure"})};
    const auto use = table.find({"use"});
    PlaceFinder finder{table, town.buildings};
    if (details.has_text_ids) {
        finder.go_by_sources(details.buildings);
    }
    std::size_t with_use = 0;
    read_place_rows(table, finder, town.buildings, "building", other_ids, reporter, details.buildings,
                    [&](BuildingDetails& building, std::size_t row) {
                        note_row(building, row);
                        quake_columns.read(row, building);
                        if (const std::string_view cell = table.text(row, use); !cell.empty()) {
                            building.use = use_named(cell, table, row);
                            ++with_use;
                        }
                    });
    details.has_uses = details.has_uses || with_use > 0;
    return with_use;
}

bool has_any(const Table& table, const Headings& roles) {
    return std::ranges::any_of(roles, [&](const std::string& role) { return table.peek({role}).has_value(); });
}

void read_buildings_table(const Table& table, const Town& town, OtherIds other_ids, Reporter& reporter,
                          PlaceDetails& details) {
    if (!has_any(table, {"structure", "code", "vs30", "residents", "district"})) {
        static_cast<void>(table.require({"use"}));
    }
    const std::size_t with_use =
        read_building_rows(table, town, other_ids, reporter, details, [&](BuildingDetails& building, std::size_t row) {
            building.line = static_cast<std::uint32_t>(table.location(row).line);
        });
    if (!details.has_uses) {
        reporter.note({table.file()}, "it gives no uses, so every building counts the same");
    } else if (with_use < town.buildings.size()) {
        reporter.warn({table.file()},
                      fmt::format("no use is given for {} of the map's {}, so each counts as a home",
                                  town.buildings.size() - with_use, counted(town.buildings.size(), "building")));
    }
}

void read_roads_table(const Table& table, const Town& town, OtherIds other_ids, Reporter& reporter,
                      std::vector<RoadDetails>& roads) {
    const auto level = table.find({"level"});
    const auto walkable = table.find({"walkable"});
    const auto width = table.find({"width"});
    read_place_rows(table, PlaceFinder{table, town.roads}, town.roads, "road", other_ids, reporter, roads,
                    [&](RoadDetails& road, std::size_t row) {
                        road.level = table.whole_number(row, level, -100, 100).value_or(road.level);
                        road.walkable = table.yes_no(row, walkable).value_or(road.walkable);
                        const auto metres = table.number(row, width);
                        if (metres && (*metres < 1 || *metres > 200)) {
                            throw table.error(row, width.value(), "is not from 1 to 200 m",
                                              "give metres; to close a road, write no in the column walkable");
                        }
                        road.width = metres ? metres : road.width;
                    });
}

Headings place_headings() {
    return {"id",   "source", "name",     "use",   "structure", "code",
            "vs30", "level",  "walkable", "width", "residents", "district"};
}

Table open_place_table(const std::string& path, const std::shared_ptr<TableSettings>& settings) {
    return {read_place_source(path, settings), place_headings()};
}

void require_changes(const Table& table, const Headings& roles, Reporter& reporter) {
    if (!has_any(table, roles)) {
        throw Error{table.header_location(), "this table has no column that changes anything",
                    "beside id, give " + listed(roles, roles.size(), "or")};
    }
    if (table.peek({"residents"})) {
        reporter.note(table.header_location(),
                      "residents change nothing here: the scenario says where the people are, and gisini-gen makes it");
    }
}

/// With three decimals, a reader could take the point for a thousands separator.
std::string residents_cell(double residents) {
    const std::string cell = fmt::format("{:.4f}", residents);
    return cell.ends_with(".0000") ? cell.substr(0, cell.size() - 5) : cell;
}

/// Which of the columns `residents` and `district` have anything to say.
struct CensusColumns {
    template <typename Details>
    explicit CensusColumns(const std::vector<Details>& places)
        : residents{std::ranges::any_of(places, [](const Details& place) { return place.residents > 0; })},
          district{std::ranges::any_of(places, [](const Details& place) { return !place.district.empty(); })} {}

    [[nodiscard]] std::string headings() const {
        return std::string{residents ? ",residents" : ""} + (district ? ",district" : "");
    }
    [[nodiscard]] std::string cells(const auto& place) const {
        return (residents ? ',' + residents_cell(place.residents) : "") +
               (district ? ',' + csv_cell(place.district) : "");
    }

    bool residents;
    bool district;
};

template <typename Details>
void write_updated_table(std::ostream& out, const Table& table, const std::vector<Details>& places) {
    std::vector<std::string> header = table.header();
    const auto column = [&](const char* name, bool is_needed) {
        const TableColumn found = table.peek({name});
        if (found || !is_needed) {
            return found;
        }
        header.emplace_back(name);
        return TableColumn{header.size() - 1};
    };
    const CensusColumns needed{places};
    const std::size_t id = table.require({"id"});
    const TableColumn residents = column("residents", needed.residents);
    const TableColumn district = column("district", needed.district);
    const auto write_row = [&](std::vector<std::string> cells, const Details* place) {
        cells.resize(header.size());
        if (place != nullptr && residents) {
            cells[*residents] = residents_cell(place->residents);
        }
        if (place != nullptr && district) {
            cells[*district] = place->district;
        }
        for (std::size_t i = 0; i < cells.size(); ++i) {
            out << csv_cell(cells[i]) << (i + 1 < cells.size() ? ',' : '\n');
        }
    };
    write_row(header, nullptr);
    const IdIndex index = index_ids(places);
    std::vector<bool> has_row(places.size());
    for (std::size_t row = 0; row < table.rows(); ++row) {
        std::vector<std::string> cells(table.header().size());
        for (std::size_t i = 0; i < cells.size(); ++i) {
            cells[i] = table.raw(row, i);
        }
        const auto place = find_id(index, table.whole_number(row, id, 0, std::numeric_limits<PlaceId>::max()).value());
        write_row(std::move(cells), place ? &places[*place] : nullptr);
        if (place) {
            has_row[*place] = true;
        }
    }
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (!has_row[i]) {
            std::vector<std::string> cells(id + 1);
            cells[id] = std::to_string(places[i].id);
            write_row(std::move(cells), &places[i]);
        }
    }
}

}  // namespace

QuakeColumns::QuakeColumns(const Table& table, std::optional<std::size_t> structure)
    : m_table{table}, m_structure{structure}, m_code{table.find({"code"})}, m_vs30{table.find({"vs30"})} {}

void QuakeColumns::read(std::size_t row, BuildingDetails& building) const {
    overlay(building.structure, m_table.value(row, m_structure));
    std::ranges::transform(building.structure, building.structure.begin(),
                           [](unsigned char letter) { return static_cast<char>(std::toupper(letter)); });
    if (const std::string_view cell = m_table.value(row, m_code); !cell.empty()) {
        const auto* found =
            std::ranges::find_if(quake::design_code_names, [key = heading_key(cell)](std::string_view name) {
                return key == name || key == std::string{name} + "code";
            });
        if (found == quake::design_code_names.end()) {
            throw m_table.error(row, m_code.value(), "is no level of seismic design",
                                "write pre, low, moderate or high; if this column means something else, rename it");
        }
        building.code = static_cast<quake::DesignCode>(found - quake::design_code_names.begin());
    }
    if (const auto vs30 = m_table.number(row, m_vs30)) {
        building.vs30 = vs30;
    }
}

void read_building_changes(const Source& source, Town& town, Reporter& reporter) {
    const Table table{source, place_headings()};
    require_changes(table, {"structure", "code", "vs30", "use", "district", "residents"}, reporter);
    const TableColumn structure = table.peek({"structure"});
    const TableColumn vs30 = table.peek({"vs30"});
    town.details.building_changes_file = table.file();
    read_building_rows(table, town, OtherIds::refuse, reporter, town.details,
                       [&](BuildingDetails& building, std::size_t row) {
                           if (!table.value(row, structure).empty() || !table.value(row, vs30).empty()) {
                               building.changed_line = static_cast<std::uint32_t>(table.location(row).line);
                           }
                       });
}

void read_road_changes(const Source& source, Town& town, Reporter& reporter) {
    const Table table{source, place_headings()};
    require_changes(table, {"width", "walkable", "level", "district", "residents"}, reporter);
    read_roads_table(table, town, OtherIds::refuse, reporter, town.details.roads);
}

PlaceDetails read_place_details(const std::filesystem::path& folder, const Town& town, Reporter& reporter,
                                const std::shared_ptr<TableSettings>& settings) {
    const OtherIds other_ids =
        is_present(folder / "map.gml") && is_present(folder / "road.bin") ? OtherIds::skip : OtherIds::refuse;
    PlaceDetails details;
    if (const auto path = folder / buildings_table_file; is_present(path)) {
        details.buildings_file = path;
        read_buildings_table(open_place_table(path, settings), town, other_ids, reporter, details);
    }
    if (const auto path = folder / roads_table_file; is_present(path)) {
        details.roads_file = path;
        read_roads_table(open_place_table(path, settings), town, other_ids, reporter, details.roads);
    }
    return details;
}

void write_buildings_table(std::ostream& out, const PlaceDetails& details) {
    const CensusColumns more{details.buildings};
    print(out, "id,source,name,use,structure{}\n", more.headings());
    for (const auto& building : details.buildings) {
        print(out, "{},{},{},{},{}{}\n", building.id, csv_cell(building.source), csv_cell(building.name),
              details.has_uses ? to_string(building.use) : "", csv_cell(building.structure), more.cells(building));
    }
}

void write_roads_table(std::ostream& out, const PlaceDetails& details) {
    const CensusColumns more{details.roads};
    const bool has_widths =
        std::ranges::any_of(details.roads, [](const RoadDetails& road) { return road.width.has_value(); });
    print(out, "id,source,name,level,walkable{}{}\n", more.headings(), has_widths ? ",width" : "");
    for (const auto& road : details.roads) {
        print(out, "{},{},{},{},{}{}{}\n", road.id, csv_cell(road.source), csv_cell(road.name), road.level,
              road.walkable ? "yes" : "no", more.cells(road),
              road.width ? fmt::format(",{:.2f}", *road.width) : std::string{has_widths ? "," : ""});
    }
}

void update_buildings_table(std::ostream& out, const PlaceDetails& details,
                            const std::shared_ptr<TableSettings>& settings) {
    write_updated_table(out, open_place_table(details.buildings_file, settings), details.buildings);
}

void update_roads_table(std::ostream& out, const PlaceDetails& details,
                        const std::shared_ptr<TableSettings>& settings) {
    write_updated_table(out, open_place_table(details.roads_file, settings), details.roads);
}

}  // namespace scenario
