#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scenario {

/// Rows of text as a CSV file or a worksheet holds them, before any of them is known to be the header.
class Cells {
public:
    void add(std::string_view cell);
    /// Ends the row that began on `line`. One with no text in it is dropped.
    void end_row(std::size_t line);

    [[nodiscard]] std::size_t rows() const { return m_lines.size(); }
    [[nodiscard]] std::size_t width(std::size_t row) const { return m_row_starts[row + 1] - m_row_starts[row]; }
    [[nodiscard]] std::size_t line(std::size_t row) const { return m_lines[row]; }
    /// Empty past the end of the row.
    [[nodiscard]] std::string_view at(std::size_t row, std::size_t column) const;

private:
    std::string m_text;
    std::vector<std::uint32_t> m_cell_starts{0};
    std::vector<std::uint32_t> m_row_starts{0};
    std::vector<std::uint32_t> m_lines;
};

/// A heading as it is compared: lower case, without blanks or punctuation, so that `Flight No.` is `flightno`.
[[nodiscard]] std::string heading_key(std::string_view heading);

/// The one table reader. The header is the row near the top with the most `known` headings, so a title above it,
/// empty rows and repeats of the header are passed over. Rows count from 0, below the header.
class Table {
public:
    /// From a worksheet, or from CSV that `separator` divided.
    Table(std::string file, Cells cells, const std::vector<std::string>& known, char separator = ',');

    [[nodiscard]] const std::string& file() const { return m_file; }
    [[nodiscard]] char separator() const { return m_separator; }
    [[nodiscard]] const std::vector<std::string>& header() const { return m_header; }
    [[nodiscard]] std::size_t rows() const { return m_rows.size(); }
    [[nodiscard]] Location header_location() const { return {m_file, m_header_line}; }
    [[nodiscard]] Location location(std::size_t row) const { return {m_file, m_cells.line(m_rows[row])}; }

    /// The column of the first of `names` that the header has. Throws Error if two columns have that name.
    [[nodiscard]] std::optional<std::size_t> find(const std::vector<std::string>& names) const;
    /// The same, but throws Error if there is none.
    [[nodiscard]] std::size_t require(const std::vector<std::string>& names) const;

    /// The cell as it was saved.
    [[nodiscard]] std::string_view raw(std::size_t row, std::size_t column) const;
    /// The cell without blanks around it; empty if there is no such column.
    [[nodiscard]] std::string_view text(std::size_t row, std::optional<std::size_t> column) const;
    /// Absent for an empty cell. It takes decimal commas and grouped thousands, and throws Error for what is no
    /// number, or could be read in two ways.
    [[nodiscard]] std::optional<double> number(std::size_t row, std::optional<std::size_t> column) const;

private:
    /// The mark that the table's other numbers show to be decimal, or 0 if they leave it open.
    [[nodiscard]] char decimal_mark() const;

    std::string m_file;
    Cells m_cells;
    char m_separator;
    std::vector<std::string> m_header;
    std::size_t m_header_line{};
    std::vector<std::uint32_t> m_rows;
    mutable std::optional<char> m_decimal_mark;
};

/// How many different `known` headings the best header among the first rows has, and which row that is.
struct HeaderGuess {
    std::size_t matches{};
    std::size_t width{};
    std::size_t row{};

    [[nodiscard]] bool beats(const HeaderGuess& other) const {
        return matches != other.matches ? matches > other.matches : width > other.width;
    }
};
[[nodiscard]] HeaderGuess guess_header(const Cells& cells, const std::vector<std::string>& known);

/// Reads UTF-8 text divided by commas, semicolons, tabs or bars: whichever shows the most `known` headings.
[[nodiscard]] Table read_csv(const Source& source, const std::vector<std::string>& known);

}  // namespace scenario
