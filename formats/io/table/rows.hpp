#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "formats/io/table/cells.hpp"

// The rows below a header that are no data.

namespace scenario::table {

enum class RowKind : std::uint8_t {
    data,
    total,     ///< Labelled `Total`, with only figures beside it.
    note,      ///< Marked as one, as by `*` or `Source:`.
    doubtful,  ///< Unlike the data, but not marked. It is a note or a total only if it cannot be data.
};

/// For each row of the cells. A total and a note are known by their own cells, wherever they stand.
[[nodiscard]] std::vector<RowKind> row_kinds(const Cells& cells, std::size_t header);

/// The first column in which a row has text.
[[nodiscard]] std::size_t label_column(const Cells& cells, std::size_t row);

}  // namespace scenario::table
