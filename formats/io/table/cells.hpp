#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace scenario {

/// What a workbook knows of a cell besides its text.
struct CellTraits {
    bool number{};        ///< It is stored as one, so a point in it is a decimal point.
    bool continuation{};  ///< It repeats the cell on its left, with which it is merged.
    /// Where a format shows 1 as `A1`, the cell's text is followed by the number, in this many bytes.
    std::uint8_t stored_size{};
};

/// Stands for a formula whose result the workbook does not store.
inline constexpr std::string_view unstored_result = "#UNSTORED!";

/// Rows of text as a CSV file or a worksheet holds them, before any of them is known to be the header.
class Cells {
public:
    void add(std::string_view cell);
    /// Either all cells have traits or none has.
    void add(std::string_view cell, CellTraits traits);
    /// Ends the row that began on `line`. One with no text in it is dropped.
    void end_row(std::size_t line);

    [[nodiscard]] std::size_t rows() const { return m_lines.size(); }
    [[nodiscard]] std::size_t width(std::size_t row) const { return m_row_starts[row + 1] - m_row_starts[row]; }
    [[nodiscard]] std::size_t line(std::size_t row) const { return m_lines[row]; }
    /// Empty past the end of the row.
    [[nodiscard]] std::string_view at(std::size_t row, std::size_t column) const;
    /// The same, but without the words that a number's format adds.
    [[nodiscard]] std::string_view stored(std::size_t row, std::size_t column) const;
    /// The same, but empty where a merged cell continues.
    [[nodiscard]] std::string_view own(std::size_t row, std::size_t column) const {
        return traits(row, column).continuation ? std::string_view{} : at(row, column);
    }
    [[nodiscard]] CellTraits traits(std::size_t row, std::size_t column) const {
        return m_traits.empty() || column >= width(row) ? CellTraits{} : m_traits[m_row_starts[row] + column];
    }

private:
    [[nodiscard]] std::string_view whole(std::size_t row, std::size_t column) const;

    std::string m_text;
    std::vector<std::uint32_t> m_cell_starts{0};
    std::vector<CellTraits> m_traits;
    std::vector<std::uint32_t> m_row_starts{0};
    std::vector<std::uint32_t> m_lines;
};

/// A heading as it is compared: lower case, without blanks or punctuation, so that `Flight No.` is `flightno`.
[[nodiscard]] std::string heading_key(std::string_view heading);

/// The best header among the first rows: how many different known headings it has, and which row it is.
struct HeaderGuess {
    std::size_t matches{};
    std::size_t width{};
    std::size_t row{};

    [[nodiscard]] bool beats(const HeaderGuess& other) const {
        return matches != other.matches ? matches > other.matches : width > other.width;
    }
};
[[nodiscard]] HeaderGuess guess_header(const Cells& cells, const std::vector<std::string>& known);

}  // namespace scenario
