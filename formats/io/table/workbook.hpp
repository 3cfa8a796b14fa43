#pragma once

#include <scenario/formats/source.hpp>

#include <cstddef>
#include <string>
#include <vector>

#include "formats/io/table/cells.hpp"

namespace scenario::table {

/// Whether the bytes are a workbook, or another kind of file that is known not to be CSV.
[[nodiscard]] bool is_workbook(const Source& source);

struct Worksheet {
    std::string name;
    bool hidden{};
    std::size_t hidden_rows{};
    Cells cells;
};

/// The sheets of an .xlsx, .xls or .ods file, of which there is at least one. Dates come as `2025-07-28 08:30:00`, and
/// times and durations as `8:30:00`, with hours past 23 kept. A merged cell fills its whole range. Throws Error, with
/// the name of its kind, for any other file.
[[nodiscard]] std::vector<Worksheet> read_workbook(const Source& source);

}  // namespace scenario::table
