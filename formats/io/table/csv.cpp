// CSV as spreadsheets save it. The grammar is on Spirit X3 because no CSV library is packaged by both Debian and
// conda-forge.

#include "formats/io/table/csv.hpp"

#include <boost/spirit/home/x3.hpp>

#include <algorithm>
#include <limits>
#include <utility>

#include "formats/io/table/encoding.hpp"

namespace scenario::tabular {
namespace {

namespace x3 = boost::spirit::x3;

struct CsvRows {
    Cells cells;
    std::size_t unclosed_line{};  ///< Of the row where a quoted cell has no end, or 0.
};

CsvRows divide_csv(std::string_view text, char separator, std::size_t last_line) {
    CsvRows rows;
    std::string quoted_text;
    std::size_t line = 1;
    std::size_t quoted_lines = 0;
    const auto begin_quoted = [&](auto& /*context*/) { quoted_text.clear(); };
    const auto add_byte = [&](auto& context) { quoted_text += _attr(context); };
    const auto add_line_end = [&](auto& /*context*/) { quoted_text += '\n'; };
    const auto end_quoted = [&](auto& /*context*/) {
        quoted_lines += std::ranges::count(quoted_text, '\n');
        rows.cells.add(quoted_text);
    };
    const auto end_bare = [&](auto& context) { rows.cells.add({_attr(context).begin(), _attr(context).end()}); };

    const auto in_line = ~x3::char_("\r\n");
    const auto cell_end = x3::lit(separator) | x3::eol | x3::eoi;
    const auto blanks = *((x3::lit(' ') | '\t') - separator);
    const auto quoted_byte = x3::eol[add_line_end] | ('"' >> x3::char_('"')[add_byte]) | (~x3::char_('"'))[add_byte];
    const auto quoted = blanks >> x3::lit('"')[begin_quoted] >> *quoted_byte >> '"' >> blanks >> &cell_end;
    // Text such as `"Summer" flights` is taken as it stands, but not a quote that stays open to the end of its line.
    const auto open_quote = blanks >> '"' >> *(in_line - '"') >> !x3::lit('"');
    const auto bare = !open_quote >> x3::raw[*(in_line - separator)][end_bare];
    const auto row = ((quoted[end_quoted] | bare) % separator) >> (x3::eol | x3::eoi);

    for (const auto* at = text.begin(); at != text.end() && line <= last_line;) {
        if (!x3::parse(at, text.end(), row)) {
            rows.unclosed_line = line;
            break;
        }
        rows.cells.end_row(line);
        line += 1 + std::exchange(quoted_lines, 0);
    }
    return rows;
}

}  // namespace

Csv parse_csv(const Source& source, const std::vector<std::string>& known) {
    constexpr std::size_t lines_sampled = 200;
    const std::string_view text = utf8_text(source);
    char separator = ',';
    HeaderGuess best;
    for (const char candidate : {',', ';', '\t', '|'}) {
        const HeaderGuess guess = guess_header(divide_csv(text, candidate, lines_sampled).cells, known);
        if (guess.beats(best)) {
            best = guess;
            separator = candidate;
        }
    }
    CsvRows rows = divide_csv(text, separator, std::numeric_limits<std::size_t>::max());
    if (rows.unclosed_line > 0) {
        throw Error{Location{source.name, rows.unclosed_line},
                    "a double quote opens a cell in this row and never closes it",
                    "end the cell with a quote, and double any quote inside it"};
    }
    return {std::move(rows.cells), separator};
}

}  // namespace scenario::tabular
