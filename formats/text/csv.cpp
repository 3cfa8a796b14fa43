#include <csv.h>

#include <algorithm>
#include <memory>

#include "formats/text/input.hpp"
#include "formats/text/table.hpp"

namespace scenario {
namespace {

struct CsvRows {
    Cells cells;
    std::size_t row_start{};  ///< The line on which the unfinished row began, or 0.
};

/// Reads up to line `last`, one line at a time so that each row knows where it began.
CsvRows divide_csv(const Source& source, char separator, std::size_t last) {
    const auto on_cell = [](void* text, std::size_t size, void* rows) {
        static_cast<CsvRows*>(rows)->cells.add({static_cast<const char*>(text), size});
    };
    const auto on_row = [](int /*terminator*/, void* data) {
        auto& rows = *static_cast<CsvRows*>(data);
        rows.cells.end_row(rows.row_start);
        rows.row_start = 0;
    };
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner{&parser, csv_free};
    csv_set_delim(&parser, static_cast<unsigned char>(separator));
    csv_set_blk_size(&parser, std::max<std::size_t>(source.bytes.size() / 16, 4096));

    CsvRows rows;
    for (Lines lines{source}; lines.next() && lines.number() <= last;) {
        rows.row_start = rows.row_start > 0 ? rows.row_start : lines.number();
        csv_parse(&parser, lines.text().data(), lines.text().size(), on_cell, on_row, &rows);
        csv_parse(&parser, "\n", 1, on_cell, on_row, &rows);
    }
    return rows;
}

}  // namespace

Table read_csv(const Source& source, const std::vector<std::string>& known) {
    constexpr std::size_t lines_sampled = 200;
    require_utf8(source);
    char separator = ',';
    HeaderGuess best;
    for (const char candidate : {',', ';', '\t', '|'}) {
        const HeaderGuess guess = guess_header(divide_csv(source, candidate, lines_sampled).cells, known);
        if (guess.beats(best)) {
            best = guess;
            separator = candidate;
        }
    }
    CsvRows rows = divide_csv(source, separator, source.bytes.size());
    if (rows.row_start > 0) {
        throw Error{Location{source.name, rows.row_start},
                    "a double quote opens a cell in this row and never closes it",
                    "end the cell with a quote, and double any quote inside it"};
    }
    return {source.name, std::move(rows.cells), known, separator};
}

}  // namespace scenario
