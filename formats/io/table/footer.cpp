#include "formats/io/table/footer.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/io/table/table.hpp"
#include "formats/io/text/numbers.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::tabular {
namespace {

/// A row's first cell that has text, and how many have.
struct RowShape {
    std::string_view label;
    std::size_t column{};
    std::size_t filled{};
};

RowShape shape_of(const Cells& cells, std::size_t row) {
    RowShape shape;
    for (std::size_t column = 0; column < cells.width(row); ++column) {
        if (const auto cell = trim(cells.own(row, column)); !cell.empty() && shape.filled++ == 0) {
            shape.label = cell;
            shape.column = column;
        }
    }
    return shape;
}

bool has_digit(std::string_view text) {
    return text.find_first_of("0123456789") != std::string_view::npos;
}

std::size_t words_in(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count(text, ' ')) + 1;
}

bool is_figure(std::string_view text) {
    return has_digit(text.substr(0, 2));
}

/// How many cells beside a row's label have the form of those in the first row of data. It is 0 if one has another
/// form, or if none has a digit. A remark that its own commas have divided has a blank after each.
std::size_t cells_like_data(const Cells& cells, std::size_t header, std::size_t row, const RowShape& shape) {
    const auto form = [](std::string_view cell) {
        return std::array{cell.starts_with(' '), is_figure(trim(cell)), cell.find(':') != std::string_view::npos};
    };
    std::size_t alike = 0;
    bool has_digits = false;
    for (std::size_t column = shape.column + 1; column < cells.width(row); ++column) {
        const std::string_view cell = cells.own(row, column);
        const std::string_view model = cells.at(header + 1, column);
        if (is_no_value(trim(cell)) || is_no_value(trim(model))) {
            continue;
        }
        if (form(cell) != form(model)) {
            return 0;
        }
        ++alike;
        has_digits = has_digits || has_digit(cell);
    }
    return has_digits ? alike : 0;
}

bool is_total_word(std::string_view word) {
    return is_one_of(heading_key(word),
                     {"total",          "totals", "subtotal", "grandtotal", "sum",    "average", "gesamt", "insgesamt",
                      "gesamtergebnis", "summe",  "totale",   "totaal",     "totalt", "合計",    "総数",   "総計",
                      "小計",           "計",     "合计",     "总计",       "합계",   "mean",    "count"});
}

bool sums_a_column(const Cells& cells, std::size_t header, std::size_t row, const RowShape& shape) {
    const auto figure = parse_number(shape.label);
    double sum = 0;
    for (std::size_t above = header + 1; figure && above < row; ++above) {
        sum += parse_number(cells.at(above, shape.column)).value_or(0);
    }
    return figure && sum != 0 && std::abs(sum - *figure) <= 1e-9 * std::abs(sum);
}

/// Whether the text has a footnote's mark in front, or a label such as `Source:`.
bool is_marked(std::string_view text) {
    constexpr std::array marks{"*", "#", "`", "---", "===", "(", "[", "1)", "†", "※", "©", "¹", "注"};
    const std::string_view label = text.substr(0, std::min(text.find(':'), text.find("：")));
    return std::ranges::any_of(marks, [&](const char* mark) { return text.starts_with(mark); }) ||
           (label.size() < text.size() && !has_digit(label));
}

}  // namespace

bool is_total(const Cells& cells, std::size_t header, std::size_t row) {
    const std::string_view first = trim(cells.at(row, 0));
    if (!first.empty() && first.back() >= '0' && first.back() <= '9' && first.find(' ') == std::string_view::npos) {
        return false;  // A shortcut for most rows of a long table.
    }
    const RowShape shape = shape_of(cells, row);
    const std::string_view label = shape.label;
    const bool alone = is_total_word(label);
    if (!alone && (words_in(label) == 1 || (!is_total_word(label.substr(0, label.find(' '))) &&
                                            !is_total_word(label.substr(label.rfind(' ')))))) {
        return row + 1 == cells.rows() && shape.column > 0 && 2 * shape.filled <= cells.width(header) &&
               sums_a_column(cells, header, row, shape);
    }
    for (std::size_t column = shape.column + 1; column < cells.width(row); ++column) {
        const std::string_view cell = trim(cells.own(row, column));
        if (!is_no_value(cell) && !is_figure(cell) && cell != unstored_result) {
            return false;
        }
    }
    // `Total Fitness` may be the name of a place, and then its row is as full as the first, or starts as that does.
    return alone ||
           (shape.filled < shape_of(cells, header + 1).filled &&
            (trim(cells.own(row, shape.column + 1)).empty() || cells_like_data(cells, header, row, shape) < 2));
}

std::size_t footer_start(const Cells& cells, std::size_t header) {
    const std::size_t first = header + 1;
    std::size_t start = cells.rows();
    for (std::size_t row = cells.rows() - 1; row > first; --row) {
        const RowShape shape = shape_of(cells, row);
        const std::string_view model = trim(cells.at(first, shape.column));
        const bool set_off = cells.line(row) > cells.line(row - 1) + 1;
        const bool few = shape.filled == 1 || 2 * shape.filled <= cells.width(header) || shape.label.ends_with(':');
        const bool wordy = words_in(shape.label) > words_in(model);
        const bool sentence = words_in(shape.label) > words_in(model) + (shape.filled == 1 ? 1 : 3);
        const bool count = shape.filled == 1 && wordy && parse_integer(shape.label.substr(0, shape.label.find(' '))) &&
                           shape.label.size() > shape.label.find(' ') + 3;
        const bool marked = is_marked(shape.label) && !is_marked(model);
        const bool remark = count || ((few || set_off) && (sentence || marked) &&
                                      cells_like_data(cells, header, row, shape) < (marked ? 2U : 1U));
        const bool stray = shape.filled == 1 && (wordy || (has_digit(model) && !has_digit(shape.label)));
        if (remark || (stray && set_off) || is_total(cells, header, row)) {
            start = row;
        } else if (!stray) {
            break;
        }
    }
    return start;
}

}  // namespace scenario::tabular
