// No CSV library is packaged by both Debian and conda-forge.

#include "formats/io/table/csv.hpp"

#include <algorithm>
#include <limits>

#include "formats/io/table/encoding.hpp"
#include "formats/io/text/escape.hpp"

namespace scenario::table {
namespace {

Cells read_cells(CsvRows& rows, std::size_t last_line) {
    Cells cells;
    while (rows.next() && rows.line() <= last_line) {
        for (const std::string_view cell : rows.cells()) {
            cells.add(cell);
        }
        cells.end_row(rows.line());
    }
    return cells;
}

}  // namespace

bool CsvRows::ends_cell(std::size_t at) const {
    return at == m_rest.size() || m_rest[at] == m_separator || m_rest[at] == '\n' || m_rest[at] == '\r';
}

std::size_t CsvRows::after_blanks(std::size_t at) const {
    while (!ends_cell(at) && (m_rest[at] == ' ' || m_rest[at] == '\t')) {
        ++at;
    }
    return at;
}

bool CsvRows::take_quoted(std::size_t opening) {
    std::string& text = m_unquoted.emplace_back();
    for (std::size_t at = opening + 1; at < m_rest.size(); ++at) {
        const std::string_view pair = m_rest.substr(at, 2);
        if (pair == "\"\"" || pair == "\r\n") {
            ++at;
        } else if (m_rest[at] == '"') {
            const std::size_t end = after_blanks(at + 1);
            if (!ends_cell(end)) {
                return false;
            }
            m_next_line += std::ranges::count(text, '\n');
            m_cells.push_back(without_formula_guard(text));
            m_rest.remove_prefix(end);
            return true;
        }
        text += m_rest[at] == '\r' ? '\n' : m_rest[at];
    }
    return false;
}

bool CsvRows::take_cell() {
    std::size_t at = after_blanks(0);
    if (at < m_rest.size() && m_rest[at] == '"') {
        if (take_quoted(at)) {
            return true;
        }
        // Text such as `"Summer" flights` is taken as it stands, but not a quote that stays open to the end of its
        // line.
        if (const std::size_t next = m_rest.find_first_of("\"\r\n", at + 1);
            next >= m_rest.size() || m_rest[next] != '"') {
            return false;
        }
    }
    while (!ends_cell(at)) {
        ++at;
    }
    const std::string_view cell = m_rest.substr(0, at);
    m_cells.push_back(cell.starts_with('\'') ? without_formula_guard(cell) : cell);
    m_rest.remove_prefix(at);
    return true;
}

bool CsvRows::next() {
    m_cells.clear();
    m_unquoted.clear();
    m_line = m_next_line++;
    if (m_rest.empty()) {
        return false;
    }
    while (take_cell()) {
        const bool has_more = m_rest.starts_with(m_separator);
        m_rest.remove_prefix(m_rest.starts_with("\r\n") ? 2 : (m_rest.empty() ? 0 : 1));
        if (!has_more) {
            return true;
        }
    }
    return false;
}

void CsvRows::require_end(const std::string& file, std::size_t lines_before) const {
    if (!m_rest.empty()) {
        throw Error{Location{file, lines_before + m_line},
                    "a double quote opens a cell in this row and never closes it",
                    "end the cell with a quote, and double any quote inside it"};
    }
}

Csv parse_csv(const Source& source, const std::vector<std::string>& known) {
    constexpr std::size_t lines_sampled = 200;
    const std::string_view text = utf8_text(source);
    char separator = ',';
    HeaderGuess best;
    for (const char candidate : {',', ';', '\t', '|'}) {
        CsvRows sample{text, candidate};
        if (const HeaderGuess guess = guess_header(read_cells(sample, lines_sampled), known); guess.beats(best)) {
            best = guess;
            separator = candidate;
        }
    }
    CsvRows rows{text, separator};
    Csv csv{read_cells(rows, std::numeric_limits<std::size_t>::max()), separator};
    rows.require_end(source.name);
    return csv;
}

}  // namespace scenario::table
