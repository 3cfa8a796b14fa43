#pragma once

#include <cstddef>

#include "formats/io/table/cells.hpp"

// The rows below a header that are no data.

namespace scenario::tabular {

/// A row that has only a label such as `Total` and figures, or that has no label and sums the column above it.
[[nodiscard]] bool is_total(const Cells& cells, std::size_t header, std::size_t row);

/// Where the totals and footnotes at the end begin: Cells::rows() if there are none. A footnote is a row of few cells
/// that reads as a remark, or one cell that is set off by an empty row and is unlike the data above it.
[[nodiscard]] std::size_t footer_start(const Cells& cells, std::size_t header);

}  // namespace scenario::tabular
