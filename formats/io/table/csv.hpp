#pragma once

#include <scenario/formats/source.hpp>

#include <string>
#include <vector>

#include "formats/io/table/cells.hpp"

namespace scenario::tabular {

struct Csv {
    Cells cells;
    char separator{};
};

/// Reads UTF-8 text divided by commas, semicolons, tabs or bars: whichever shows the most `known` headings.
[[nodiscard]] Csv parse_csv(const Source& source, const std::vector<std::string>& known);

}  // namespace scenario::tabular
