#pragma once

#include <scenario/formats/source.hpp>

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "formats/io/table/cells.hpp"

namespace scenario::table {

/// The one CSV parser. It walks through text as spreadsheets save it, row by row, and takes away the apostrophe that
/// csv_cell() puts before a formula.
class CsvRows {
public:
    /// `text` must outlive it.
    CsvRows(std::string_view text, char separator) : m_rest{text}, m_separator{separator} {}

    /// Moves on to the next row. False at the end, and at a quote that is never closed.
    bool next();
    /// They last until next().
    [[nodiscard]] const std::vector<std::string_view>& cells() const { return m_cells; }
    /// Where the row begins, from 1.
    [[nodiscard]] std::size_t line() const { return m_line; }
    /// Throws Error if the rows ended at a quote. `lines_before` are those of the file that come before the text.
    void require_end(const std::string& file, std::size_t lines_before = 0) const;

private:
    bool take_cell();
    bool take_quoted(std::size_t opening);
    [[nodiscard]] bool ends_cell(std::size_t at) const;
    [[nodiscard]] std::size_t after_blanks(std::size_t at) const;

    std::string_view m_rest;
    char m_separator;
    std::size_t m_line{};
    std::size_t m_next_line{1};
    std::vector<std::string_view> m_cells;
    std::deque<std::string> m_unquoted;
};

struct Csv {
    Cells cells;
    char separator{};
};

/// Reads UTF-8 text divided by commas, semicolons, tabs or bars: whichever shows the most `known` headings.
[[nodiscard]] Csv parse_csv(const Source& source, const std::vector<std::string>& known);

}  // namespace scenario::table
