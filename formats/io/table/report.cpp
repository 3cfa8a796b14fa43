// How a table was read, for its user to check.

#include <fmt/core.h>

#include <algorithm>

#include "formats/io/table/rows.hpp"
#include "formats/io/table/table.hpp"
#include "formats/io/text/numbers.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {

void Table::skip_line(std::size_t line, std::string_view reason) const {
    auto group = std::ranges::find(m_skipped, reason, &Skipped::reason);
    if (group == m_skipped.end()) {
        group = m_skipped.insert(group, {std::string{reason}});
    }
    group->lines.push_back(line);
}

std::string Table::summary() const {
    constexpr std::size_t most_columns = 200;
    constexpr std::size_t most_lines = 3;
    std::vector<std::string> read;
    std::vector<std::string> unread;
    for (std::size_t column = 0; column < m_header.size(); ++column) {
        const std::string heading =
            trim(m_header[column]).empty() ? fmt::format("column {}", column + 1) : in_quotes(trim(m_header[column]));
        for (const Role& role : m_roles) {
            if (role.column == column) {
                const bool same = heading_key(role.name) == heading_key(m_header[column]);
                read.push_back(same ? printable(role.name) : fmt::format("{} as {}", heading, printable(role.name)));
            }
        }
        const auto fills_it = [&](std::size_t row) { return !trim(m_cells.own(row, column)).empty(); };
        if (!is_read(column) &&
            (!trim(m_header[column]).empty() || (column < most_columns && std::ranges::any_of(m_rows, fills_it)))) {
            unread.push_back(heading);
        }
    }
    std::string text =
        fmt::format("read {}{}", listed(read, most_columns), m_sheet ? " from sheet " + in_quotes(*m_sheet) : "");
    text += m_hidden_rows > 0 ? fmt::format(", with {}", counted(m_hidden_rows, "hidden row")) : "";
    text += unread.empty() ? "" : "; not read: " + listed(unread, most_columns);

    std::vector<std::string> skipped;
    for (const auto& [reason, lines] : m_skipped) {
        std::vector<std::string> numbers;
        for (std::size_t index = 0; lines.size() <= most_lines && index < lines.size(); ++index) {
            numbers.push_back(std::to_string(lines[index]));
        }
        skipped.push_back(numbers.empty()
                              ? fmt::format("{} rows ({})", lines.size(), reason)
                              : fmt::format("line{} {} ({})", lines.size() > 1 ? "s" : "", listed(numbers), reason));
    }
    return skipped.empty() ? text : text + "; skipped " + listed(skipped);
}

void Table::warn_of_rival(const std::string& role, std::size_t read, std::size_t passed_over,
                          Reporter& reporter) const {
    reporter.warn(
        header_location(),
        fmt::format("two columns could be the {}: {} is read, and {} is ignored", role, in_quotes(heading(read)),
                    in_quotes(heading(passed_over))),
        m_can_rename ? fmt::format("to choose, give `column` {}=HEADER", role) : "rename the one that is not meant");
}

void Table::refuse_doubtful_rows() const {
    for (const std::size_t row : m_doubtful_rows) {
        const auto is_filled = [&](TableColumn column) { return column && !trim(m_cells.own(row, *column)).empty(); };
        const std::size_t column = table::label_column(m_cells, row);
        const std::string_view text = trim(m_cells.at(row, column));
        const bool is_no_number = column < m_header.size() && m_holds_numbers[column] && !parse_number(text);
        if (!is_no_number &&
            std::ranges::all_of(m_required, [&](const auto& any) { return std::ranges::any_of(any, is_filled); })) {
            throw Error{Location{m_file, m_cells.line(row)},
                        fmt::format("the row {} could be data, or a note or a total", in_quotes(text)),
                        m_can_rename
                            ? "say which with `doubtful-rows` read or `doubtful-rows` skip, or start a note with *"
                            : "start a note with *, or fill another cell of a row of data"};
        }
    }
}

void Table::report(Reporter& reporter) const {
    refuse_doubtful_rows();
    reporter.note({m_file}, summary());
    if (!m_rival_sheets.empty()) {
        reporter.warn({m_file},
                      fmt::format("read only the sheet {}, though {} would fit as well", in_quotes(*m_sheet),
                                  listed(m_rival_sheets)),
                      m_can_choose_sheet ? "`sheet` chooses the schedule's" : "to read another, put it first");
    }
    for (const Role& role : m_roles) {
        for (const std::size_t rival : role.rivals) {
            if (!is_read(rival)) {
                warn_of_rival(role.name, role.column, rival, reporter);
            }
        }
    }
}

}  // namespace scenario
