#include "formats/io/table/cells.hpp"

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "libscenario/base/core/half_width.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {

void Cells::add(std::string_view cell) {
    m_text += cell;
    m_cell_starts.push_back(static_cast<std::uint32_t>(m_text.size()));
}

void Cells::add(std::string_view cell, CellTraits traits) {
    add(cell);
    m_traits.push_back(traits);
}

void Cells::end_row(std::size_t line) {
    const std::size_t first = m_row_starts.back();
    if (trim(std::string_view{m_text}.substr(m_cell_starts[first])).empty()) {
        m_cell_starts.resize(first + 1);
        m_traits.resize(std::min(m_traits.size(), first));
        m_text.resize(m_cell_starts.back());
        return;
    }
    m_row_starts.push_back(static_cast<std::uint32_t>(m_cell_starts.size() - 1));
    m_lines.push_back(static_cast<std::uint32_t>(line));
}

std::string_view Cells::at(std::size_t row, std::size_t column) const {
    const std::string_view cell = whole(row, column);
    return cell.substr(0, cell.size() - traits(row, column).stored_size);
}

std::string_view Cells::stored(std::size_t row, std::size_t column) const {
    const std::string_view cell = whole(row, column);
    const std::size_t size = traits(row, column).stored_size;
    return size > 0 ? cell.substr(cell.size() - size) : cell;
}

std::string_view Cells::whole(std::size_t row, std::size_t column) const {
    if (column >= width(row)) {
        return {};
    }
    const std::size_t cell = m_row_starts[row] + column;
    return std::string_view{m_text}.substr(m_cell_starts[cell], m_cell_starts[cell + 1] - m_cell_starts[cell]);
}

std::string heading_key(std::string_view heading) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    std::string key = lower_case(half_width(heading));
    for (auto at = key.find(byte_order_mark); at != std::string::npos; at = key.find(byte_order_mark, at)) {
        key.erase(at, byte_order_mark.size());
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
            std::string key = heading_key(cells.own(row, column));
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

}  // namespace scenario
