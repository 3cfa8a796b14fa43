#pragma once

#include <scenario/town.hpp>

#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "formats/io/table/table.hpp"
#include "formats/io/table/workbook.hpp"
#include "formats/io/text/input.hpp"
#include "tools/common/cli/table_files.hpp"

namespace scenario::cli {

struct ListedId {
    PlaceId id{};
    Location where;
};

/// Reads an option of the form IDS|FILE. The file has a list of IDs, or is a table with the column `headings`.
/// `noun` is such as "road". It is inline for the same reason as TableFiles.
[[nodiscard]] inline std::vector<ListedId> read_id_list(const std::string& typed, const TableFiles& tables,
                                                        const Headings& headings, const std::string& noun,
                                                        Reporter& reporter) {
    const auto is_list = [](std::string_view text) {
        return text.find_first_not_of("0123456789,:; \t\r\n") == std::string::npos;
    };
    std::vector<ListedId> found;
    const auto add_list = [&](std::string_view list, const Location& where) {
        try {
            for (const PlaceId id : ids()(list)) {
                found.push_back({id, where});
            }
        } catch (const Error& error) {
            throw Error{where, error.diagnostics().front().message};
        }
    };
    if (is_list(typed)) {
        add_list(typed, {});
        return found;
    }
    const Source source = tables.read(typed);
    if (!table::is_workbook(source)) {
        bool is_table = false;
        for (Lines lines{source}; !is_table && lines.next();) {
            const std::string_view line = lines.text().substr(0, lines.text().find('#'));
            is_table = found.empty() && !is_list(line);
            add_list(is_table ? "" : line, {source.name, lines.number()});
        }
        if (!is_table) {
            return found;
        }
    }
    const Table table{source, all_headings({headings})};
    const std::size_t column = table.require(headings);
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const auto id = table.whole_number(row, column, 0, std::numeric_limits<PlaceId>::max());
        if (!id) {
            throw Error{table.location(row), "this row has no id", "give the ID of a " + noun};
        }
        found.push_back({*id, table.location(row)});
    }
    table.report(reporter);
    return found;
}

}  // namespace scenario::cli
