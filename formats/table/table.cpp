#include "formats/table/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "formats/text/numbers.hpp"
#include "libscenario/core/words.hpp"

namespace scenario {
namespace {

/// Reads a number whose decimal mark is `mark`, and whose thousands the other mark, blanks or apostrophes may group.
std::optional<double> parse_with_mark(std::string_view text, char mark) {
    const std::size_t end = std::min(text.find(mark), text.size());
    std::string_view whole = text.substr(0, end);
    std::string digits;
    for (const std::string_view gap : {mark == '.' ? "," : ".", " ", "'", "\xC2\xA0", "\xE2\x80\xAF"}) {
        while (whole.size() > gap.size() + 3 && whole.substr(whole.size() - 3 - gap.size(), gap.size()) == gap) {
            digits.insert(0, whole.substr(whole.size() - 3));
            whole.remove_suffix(3 + gap.size());
        }
    }
    const std::string_view lead = whole.substr(whole.find_first_of("+-") == 0 ? 1 : 0);
    if (!digits.empty() && (lead.empty() || lead.size() > 3 || lead.starts_with('0'))) {
        return std::nullopt;
    }
    digits.insert(0, whole);
    if (digits.find('.') != std::string::npos) {
        return std::nullopt;
    }
    return parse_number(end < text.size() ? fmt::format("{}.{}", digits, text.substr(end + 1)) : digits);
}

}  // namespace

void Cells::add(std::string_view cell) {
    m_text += cell;
    m_cell_starts.push_back(static_cast<std::uint32_t>(m_text.size()));
}

void Cells::end_row(std::size_t line) {
    const std::size_t first = m_row_starts.back();
    if (trim(std::string_view{m_text}.substr(m_cell_starts[first])).empty()) {
        m_cell_starts.resize(first + 1);
        m_text.resize(m_cell_starts.back());
        return;
    }
    m_row_starts.push_back(static_cast<std::uint32_t>(m_cell_starts.size() - 1));
    m_lines.push_back(static_cast<std::uint32_t>(line));
}

std::string_view Cells::at(std::size_t row, std::size_t column) const {
    if (column >= width(row)) {
        return {};
    }
    const std::size_t cell = m_row_starts[row] + column;
    return std::string_view{m_text}.substr(m_cell_starts[cell], m_cell_starts[cell + 1] - m_cell_starts[cell]);
}

std::string heading_key(std::string_view heading) {
    std::string key;
    for (const auto word : split(heading, " ")) {
        key += lower_case(word);
    }
    for (const std::string_view invisible : {"\xC2\xA0", "\xEF\xBB\xBF"}) {
        for (auto at = key.find(invisible); at != std::string::npos; at = key.find(invisible, at)) {
            key.erase(at, invisible.size());
        }
    }
    std::erase_if(key, [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte) == 0; });
    return key;
}

HeaderGuess guess_header(const Cells& cells, const std::vector<std::string>& known) {
    constexpr std::size_t rows_searched = 50;
    std::set<std::string> keys;
    for (const auto& name : known) {
        keys.insert(heading_key(name));
    }
    HeaderGuess best;
    for (std::size_t row = 0; row < std::min(cells.rows(), rows_searched); ++row) {
        std::set<std::string> found;
        std::size_t width = 0;
        for (std::size_t column = 0; column < cells.width(row); ++column) {
            std::string key = heading_key(cells.at(row, column));
            width += key.empty() ? 0 : 1;
            if (keys.contains(key)) {
                found.insert(std::move(key));
            }
        }
        if (const HeaderGuess guess{found.size(), width, row}; guess.beats(best)) {
            best = guess;
        }
    }
    return best;
}

Table::Table(std::string file, Cells cells, const std::vector<std::string>& known, char separator)
    : m_file{std::move(file)}, m_cells{std::move(cells)}, m_separator{separator} {
    if (m_cells.rows() == 0) {
        throw Error{Location{m_file, 1}, "the table is empty", "it needs a header row, and the data below it"};
    }
    const std::size_t top = guess_header(m_cells, known).row;
    m_header_line = m_cells.line(top);
    for (std::size_t column = 0; column < m_cells.width(top); ++column) {
        m_header.emplace_back(m_cells.at(top, column));
    }
    for (std::size_t row = top + 1; row < m_cells.rows(); ++row) {
        bool repeats_header = m_cells.width(row) >= m_header.size();
        for (std::size_t column = 0; column < m_cells.width(row); ++column) {
            const std::string_view cell = m_cells.at(row, column);
            if (column >= m_header.size() && !trim(cell).empty()) {
                throw Error{Location{m_file, m_cells.line(row)},
                            fmt::format("this row has {}, but the header on line {} has {}",
                                        counted(m_cells.width(row), "cell"), m_header_line, m_header.size()),
                            fmt::format("put a cell in double quotes if it holds {}", in_quotes({&m_separator, 1}))};
            }
            repeats_header = repeats_header && cell == m_cells.at(top, column);
        }
        if (!repeats_header) {
            m_rows.push_back(static_cast<std::uint32_t>(row));
        }
    }
}

std::optional<std::size_t> Table::find(const std::vector<std::string>& names) const {
    for (const auto& name : names) {
        const auto matches = [key = heading_key(name)](const std::string& heading) {
            return heading_key(heading) == key;
        };
        const auto first = std::ranges::find_if(m_header, matches);
        if (first == m_header.end()) {
            continue;
        }
        if (std::any_of(first + 1, m_header.end(), matches)) {
            throw Error{header_location(), fmt::format("two columns are named {}", in_quotes(name)),
                        "rename or remove one"};
        }
        return static_cast<std::size_t>(first - m_header.begin());
    }
    return std::nullopt;
}

std::size_t Table::require(const std::vector<std::string>& names) const {
    if (const auto column = find(names)) {
        return *column;
    }
    std::vector<std::string> headings(m_header.size());
    std::ranges::transform(m_header, headings.begin(), in_quotes);
    throw Error{header_location(), fmt::format("the table has no column {}", in_quotes(names.front())),
                fmt::format("its header row has {}", listed(headings, 20))};
}

std::string_view Table::raw(std::size_t row, std::size_t column) const {
    return m_cells.at(m_rows[row], column);
}

std::string_view Table::text(std::size_t row, std::optional<std::size_t> column) const {
    return column ? trim(raw(row, *column)) : std::string_view{};
}

std::optional<double> Table::number(std::size_t row, std::optional<std::size_t> column) const {
    constexpr std::string_view minus_sign = "\xE2\x88\x92";
    std::string cell{text(row, column)};
    if (cell.empty()) {
        return std::nullopt;
    }
    if (cell.starts_with(minus_sign)) {
        cell.replace(0, minus_sign.size(), "-");
    }
    const auto with_point = parse_with_mark(cell, '.');
    const auto with_comma = parse_with_mark(cell, ',');
    if (!with_point && !with_comma) {
        throw Error{location(row),
                    fmt::format("{} {} is not a number", printable(trim(m_header[*column])), in_quotes(cell)),
                    "write one such as 12 or 0.5, with no unit"};
    }
    if (!with_point || !with_comma || *with_point == *with_comma) {
        return with_point ? with_point : with_comma;
    }
    if (decimal_mark() == 0) {
        throw Error{location(row),
                    fmt::format("{} {} could mean {} or {}", printable(trim(m_header[*column])), in_quotes(cell),
                                *with_point, *with_comma),
                    "save the table without thousands separators, or with other than three decimals"};
    }
    return decimal_mark() == '.' ? with_point : with_comma;
}

char Table::decimal_mark() const {
    if (!m_decimal_mark) {
        bool point = false;
        bool comma = false;
        for (std::size_t row = 0; row < rows(); ++row) {
            for (std::size_t column = 0; column < m_cells.width(m_rows[row]); ++column) {
                const bool with_point = parse_with_mark(text(row, column), '.').has_value();
                const bool with_comma = parse_with_mark(text(row, column), ',').has_value();
                point = point || (with_point && !with_comma);
                comma = comma || (with_comma && !with_point);
            }
        }
        // Where commas divide the cells, the decimal mark is a point unless a number shows otherwise.
        point = point || (!comma && m_separator == ',');
        m_decimal_mark = point == comma ? '\0' : (point ? '.' : ',');
    }
    return *m_decimal_mark;
}

}  // namespace scenario
