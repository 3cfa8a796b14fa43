#include "formats/schedule/sheet.hpp"

#include <utility>

namespace scenario {

Table open_table(const Source& source, const ScheduleDialect& dialect, std::vector<std::string> known) {
    TableChoices choices{dialect.sheet, std::vector<TableChoices::Renaming>{}};
    for (const auto& column : dialect.columns) {
        choices.renamings->push_back({column.name, column.header});
    }
    return {source, std::move(known), choices};
}

std::optional<Stamp> read_stamp(const Table& table, std::size_t row, TableColumn column) {
    if (table.value(row, column).empty()) {
        return std::nullopt;
    }
    const auto found = parse_stamp(table.text(row, column), table.from_workbook());
    if (!found) {
        throw table.error(row, *column, "is not a time or a date",
                          "write H:MM, such as 8:30, 8:30 PM or 25:10, or a date and time, such as 2025-07-28 08:30");
    }
    return found;
}

std::optional<FlightType> parse_flight_type(std::string_view text) {
    const std::string word = heading_key(text);
    if (is_one_of(word, {"arrival", "a", "arr", "arrivals", "arrive", "arriving", "in", "inbound", "landing"})) {
        return FlightType::arrival;
    }
    if (is_one_of(word, {"departure", "d", "dep", "departures", "depart", "departing", "out", "outbound", "takeoff"})) {
        return FlightType::departure;
    }
    return std::nullopt;
}

}  // namespace scenario
