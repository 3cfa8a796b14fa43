#pragma once

#include <scenario/formats/source.hpp>

#include <string>
#include <vector>

#include "formats/table/table.hpp"

namespace scenario {

/// Whether the bytes are a spreadsheet program's own file, and so not CSV.
[[nodiscard]] bool is_workbook(const Source& source);

struct Worksheet {
    Table table;
    std::string name;
    bool has_rival{};  ///< It was not asked for by name, and a later sheet's header fits as well.
};

/// Reads a sheet of an .xlsx or .ods file: the one with that name or number or, if `sheet` is empty, the first with the
/// most `known` headings. Dates come as `2025-07-28 08:30:00`, and times as `8:30:00`, with hours past 23 kept.
[[nodiscard]] Worksheet read_workbook(const Source& source, const std::string& sheet,
                                      const std::vector<std::string>& known);

}  // namespace scenario
