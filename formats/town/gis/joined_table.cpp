#include "formats/town/gis/joined_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "formats/io/table/table.hpp"
#include "libscenario/base/core/words.hpp"
#include "libscenario/town/map/districts.hpp"

namespace scenario::gis {
namespace {

void take_row(const Table& table, std::size_t row, std::size_t key, std::optional<std::size_t>& row_of_place) {
    if (row_of_place) {
        throw table.error(row, key, fmt::format("is already on line {}", table.location(*row_of_place).line),
                          "join a table with one row for each place, such as that of `format` buildings or roads");
    }
    row_of_place = row;
}

void join_by_id(const Table& table, std::size_t key, const Town& town, JoinedTable& joined) {
    const TownIndex index{town};
    std::vector<PlaceId> ids;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        ids.push_back(table.whole_number(row, key, 0, INT32_MAX).value_or(-1));
        if (!index.building(ids.back()) && !index.road(ids.back())) {
            throw table.error(row, key, "is no building or road of this map",
                              "join results that were made on this map");
        }
    }
    // An old map may give a building and a road the same ID. The other rows, or else the columns, then tell the kind.
    const bool all_buildings = std::ranges::all_of(ids, [&](PlaceId id) { return index.building(id).has_value(); });
    const bool all_roads = std::ranges::all_of(ids, [&](PlaceId id) { return index.road(id).has_value(); });
    const bool is_of_roads = all_roads && (!all_buildings || table.peek({"peak_density", "width"}));
    for (std::size_t row = 0; row < ids.size(); ++row) {
        const auto building = is_of_roads ? std::nullopt : index.building(ids[row]);
        JoinedTable::Rows& rows = building ? joined.of_buildings : joined.of_roads;
        rows.resize(building ? town.buildings.size() : town.roads.size());
        take_row(table, row, key, rows[building ? *building : index.road(ids[row]).value()]);
    }
}

void join_by_district(const Table& table, std::size_t key, const Town& town, JoinedTable& joined) {
    const Districts districts{town};
    JoinedTable::Rows rows(districts.names.size());
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const auto found = std::ranges::find(districts.names, table.text(row, key));
        if (found == districts.names.end()) {
            throw table.error(row, key, "is no district of this map", "join results that were made on this map");
        }
        take_row(table, row, key, rows[found - districts.names.begin()]);
    }
    const auto row_of = [&](std::uint32_t district) { return rows[district]; };
    std::ranges::transform(districts.of_building, std::back_inserter(joined.of_buildings), row_of);
    std::ranges::transform(districts.of_road, std::back_inserter(joined.of_roads), row_of);
}

/// A code such as `007` is text.
bool holds_numbers(const Table& table, std::size_t column) {
    if (is_one_of(lower_case(table.heading(column)), {"name", "district"})) {
        return false;
    }
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const std::string_view cell = table.value(row, column);
        if (cell.find_first_not_of("0123456789+-.,eE ") != std::string_view::npos ||
            (cell.size() > 1 && cell[0] == '0' && cell[1] != '.' && cell[1] != ',')) {
            return false;
        }
        try {
            static_cast<void>(table.number(row, column));
        } catch (const Error&) {
            return false;
        }
    }
    return true;
}

}  // namespace

JoinedTable read_joined_table(const Source& source, const Town& town, Reporter& reporter) {
    const Table table{source, {"id", "district", "name", "people", "dead", "safe"}};
    JoinedTable joined{.name = std::filesystem::path{source.name}.stem().string()};
    if (const TableColumn district = table.peek({"id"}) ? std::nullopt : table.find({"district"})) {
        join_by_district(table, *district, town, joined);
    } else {
        join_by_id(table, table.require({"id"}), town, joined);
    }
    for (const std::size_t column : table.unread_columns()) {
        JoinedTable::Column& field = joined.columns.emplace_back();
        field.name = trim(table.header()[column]);
        table.use(column, field.name);
        const bool is_numeric = holds_numbers(table, column);
        for (std::size_t row = 0; row < table.rows(); ++row) {
            if (is_numeric) {
                field.numbers.push_back(table.number(row, column));
            } else {
                field.texts.emplace_back(table.text(row, column));
            }
        }
    }
    if (joined.columns.empty() || table.rows() == 0) {
        throw Error{table.header_location(), "this table has nothing to join",
                    "give it a row for each place, and a column for each result"};
    }
    table.report(reporter);
    return joined;
}

}  // namespace scenario::gis
