#include "formats/io/table/rows.hpp"

#include <algorithm>
#include <array>

#include "formats/io/table/table.hpp"
#include "formats/io/text/numbers.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::table {
namespace {

bool has_digit(std::string_view text) {
    return text.find_first_of("0123456789") != std::string_view::npos;
}

bool is_total_word(std::string_view word) {
    return is_one_of(heading_key(word),
                     {"total",          "totals", "subtotal", "grandtotal", "sum",    "average", "gesamt", "insgesamt",
                      "gesamtergebnis", "summe",  "totale",   "totaal",     "totalt", "合計",    "総数",   "総計",
                      "小計",           "計",     "合计",     "总计",       "합계",   "mean",    "count"});
}

/// A row's first cell that has text, and what stands beside it.
struct Row {
    Row(const Cells& cells, std::size_t header, std::size_t row)
        : column{label_column(cells, row)}, label{trim(cells.own(row, column))}, words{split(label, " ")} {
        for (std::size_t other = column + 1; other < cells.width(row); ++other) {
            const std::string_view cell = cells.own(row, other);
            if (const std::string_view text = trim(cell); !text.empty()) {
                ++others;
                has_only_figures &= is_no_value(text) || has_digit(text.substr(0, 2)) || text == unstored_result;
                is_alone &= cell.starts_with(' ') && !cells.at(header, other).starts_with(' ');
            }
        }
    }

    [[nodiscard]] bool is_note() const {
        constexpr std::array marks{"*", "#", "†", "※", "©", "¹", "---", "===", "___", "```", "注"};
        const std::string_view lead = label.substr(0, std::min(label.find(':'), label.find("：")));
        // `*A1` and `#2 north` are names.
        const bool is_name = has_digit(words.front()) && (words.size() == 1 || label.starts_with('#'));
        return (lead.size() < label.size() &&
                is_one_of(heading_key(lead),
                          {"source", "sources", "note", "notes", "quelle", "hinweis", "fuente", "fonte", "nota", "bron",
                           "資料", "出典", "注", "備考", "来源", "資料來源", "자료"})) ||
               (is_alone && !is_name &&
                std::ranges::any_of(marks, [&](const char* mark) { return label.starts_with(mark); }));
    }

    std::size_t column;
    std::string_view label;
    std::vector<std::string_view> words;
    std::size_t others{};
    bool has_only_figures{true};
    bool is_alone{true};  ///< A sentence that its own commas have divided has a blank after each.
};

RowKind own_kind(const Cells& cells, std::size_t header, std::size_t index) {
    const std::string_view first = cells.at(index, 0);
    if (!first.empty() && has_digit(first.substr(first.size() - 1)) && first.find(' ') == std::string_view::npos) {
        return RowKind::data;  // A shortcut for most rows of a long table.
    }
    const Row row{cells, header, index};
    if (row.has_only_figures && is_total_word(row.label)) {
        return RowKind::total;
    }
    // `Total flights` is a total, but `Total Fitness` is a place.
    const bool is_sparse =
        2 * (row.others + 1) <= cells.width(header) || trim(cells.own(index, row.column + 1)).empty();
    if (row.has_only_figures && is_sparse && (is_total_word(row.words.front()) || is_total_word(row.words.back()))) {
        return RowKind::doubtful;
    }
    return row.is_note() ? RowKind::note : RowKind::data;
}

/// Whether the last row has no label, and starts with the sum of its column.
bool ends_with_sums(const Cells& cells, std::size_t header) {
    const Row last{cells, header, cells.rows() - 1};
    double sum = 0;
    for (std::size_t row = header + 1; last.column > 0 && row + 1 < cells.rows(); ++row) {
        sum += parse_number(cells.at(row, last.column)).value_or(0);
    }
    return sum != 0 && 2 * (last.others + 1) <= cells.width(header) && parse_number(last.label) == sum;
}

/// Of the rows of one cell that end a table, those are in doubt that read like a sentence or a count, or that are set
/// off from the data and unlike its first row.
void doubt_last_rows(const Cells& cells, std::size_t header, std::vector<RowKind>& kinds) {
    for (std::size_t index = cells.rows() - 1; index > header + 1; --index) {
        const Row row{cells, header, index};
        if (kinds[index] == RowKind::data && !row.is_alone) {
            break;
        }
        const std::string_view model = trim(cells.at(header + 1, row.column));
        const bool is_wordier = row.words.size() > split(model, " ").size();
        const bool is_set_off = cells.line(index) > cells.line(index - 1) + 1 || kinds[index - 1] != RowKind::data;
        const bool is_phrase =
            row.words.size() > 2 || row.words.front().ends_with(':') || parse_integer(row.words.front());
        if (kinds[index] == RowKind::data &&
            (is_wordier ? is_phrase || is_set_off : is_set_off && has_digit(model) && !has_digit(row.label))) {
            kinds[index] = RowKind::doubtful;
        }
    }
}

}  // namespace

std::size_t label_column(const Cells& cells, std::size_t row) {
    std::size_t column = 0;
    while (column + 1 < cells.width(row) && trim(cells.own(row, column)).empty()) {
        ++column;
    }
    return column;
}

std::vector<RowKind> row_kinds(const Cells& cells, std::size_t header) {
    std::vector<RowKind> kinds(cells.rows());
    for (std::size_t row = header + 1; row < cells.rows(); ++row) {
        kinds[row] = own_kind(cells, header, row);
    }
    doubt_last_rows(cells, header, kinds);
    if (ends_with_sums(cells, header)) {
        kinds.back() = RowKind::doubtful;
    }
    return kinds;
}

}  // namespace scenario::table
