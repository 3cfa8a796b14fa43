#include "formats/town/rescue/place_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <limits>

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

/// An entry for each of the town's places, with the columns of both tables. `read_rest(entry, row)` adds the rest.
template <typename Details, typename Place>
std::vector<Details> read_place_rows(const Table& table, const std::vector<Place>& places, std::string_view kind,
                                     OtherIds other_ids, Reporter& reporter, const auto& read_rest) {
    const std::size_t id_column = table.require({"id"});
    const auto source = table.find({"source"});
    const auto name = table.find({"name"});
    const auto residents = table.find({"residents"});
    const auto district = table.find({"district"});
    const IdIndex index = index_ids(places);
    std::vector<Details> entries(places.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
        entries[i].id = places[i].id;
    }
    std::vector<std::optional<std::size_t>> row_of(places.size());
    std::size_t skipped = 0;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const auto id = table.whole_number(row, id_column, 0, std::numeric_limits<PlaceId>::max());
        if (!id) {
            throw Error{table.location(row), "this row has no id", fmt::format("give the {}'s ID in the map", kind)};
        }
        const auto place = find_id(index, *id);
        if (!place && other_ids == OtherIds::skip) {
            ++skipped;
            continue;
        }
        if (!place) {
            throw Error{table.location(row), fmt::format("the map has no {} {}", kind, *id),
                        "correct the ID, or remove this file if it belongs to another map"};
        }
        if (row_of[*place]) {
            throw Error{table.location(row),
                        fmt::format("{} {} is already on line {}", kind, *id, table.location(*row_of[*place]).line),
                        "keep one row for each"};
        }
        row_of[*place] = row;
        entries[*place].source = table.text(row, source);
        entries[*place].name = table.text(row, name);
        entries[*place].residents = table.number(row, residents, 0, 1e9).value_or(0);
        entries[*place].district = table.text(row, district);
        read_rest(entries[*place], row);
    }
    table.report(reporter);
    if (skipped > 0) {
        reporter.warn({table.file()}, fmt::format("skipped {} with no {} in this map", counted(skipped, "row"), kind),
                      "the folder holds two maps; keep each in a folder of its own");
    }
    return entries;
}

BuildingUse use_named(std::string_view cell, const Table& table, std::size_t row) {
    const auto* found = std::ranges::find(building_use_names, lower_case(cell));
    if (found == building_use_names.end()) {
        throw Error{table.location(row), fmt::format("use {} is unknown", in_quotes(cell)),
                    "write " + listed({building_use_names.begin(), building_use_names.end()}, 10, "or")};
    }
    return static_cast<BuildingUse>(found - building_use_names.begin());
}

void read_buildings_table(const Table& table, const Town& town, OtherIds other_ids, Reporter& reporter,
                          PlaceDetails& details) {
    const auto structure = table.find({"structure"});
    const bool says_more = structure || table.peek({"residents"}) || table.peek({"district"});
    const auto use = says_more ? table.find({"use"}) : table.require({"use"});
    std::size_t with_use = 0;
    details.buildings = read_place_rows<BuildingDetails>(
        table, town.buildings, "building", other_ids, reporter, [&](BuildingDetails& building, std::size_t row) {
            building.line = static_cast<std::uint32_t>(table.location(row).line);
            for (const unsigned char letter : table.value(row, structure)) {
                building.structure += static_cast<char>(std::toupper(letter));
            }
            if (const std::string_view cell = table.text(row, use); !cell.empty()) {
                building.use = use_named(cell, table, row);
                ++with_use;
            }
        });
    details.has_uses = with_use > 0;
    if (!details.has_uses) {
        reporter.note({table.file()}, "it gives no uses, so every building counts the same");
    } else if (with_use < town.buildings.size()) {
        reporter.warn({table.file()},
                      fmt::format("no use is given for {} of the map's {}, so each counts as a home",
                                  town.buildings.size() - with_use, counted(town.buildings.size(), "building")));
    }
}

std::vector<RoadDetails> read_roads_table(const Table& table, const Town& town, OtherIds other_ids,
                                          Reporter& reporter) {
    const auto level = table.find({"level"});
    const auto walkable = table.find({"walkable"});
    return read_place_rows<RoadDetails>(table, town.roads, "road", other_ids, reporter,
                                        [&](RoadDetails& road, std::size_t row) {
                                            road.level = table.whole_number(row, level, -100, 100).value_or(0);
                                            road.walkable = table.yes_no(row, walkable).value_or(true);
                                        });
}

Table open_place_table(const std::string& path, const std::shared_ptr<TableSettings>& settings) {
    return {read_place_source(path, settings),
            {"id", "source", "name", "use", "structure", "level", "walkable", "residents", "district"}};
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
        details.roads = read_roads_table(open_place_table(path, settings), town, other_ids, reporter);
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
    print(out, "id,source,name,level,walkable{}\n", more.headings());
    for (const auto& road : details.roads) {
        print(out, "{},{},{},{},{}{}\n", road.id, csv_cell(road.source), csv_cell(road.name), road.level,
              road.walkable ? "yes" : "no", more.cells(road));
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
