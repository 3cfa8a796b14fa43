#include "formats/io/table/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "formats/io/table/csv.hpp"
#include "formats/io/table/rows.hpp"
#include "formats/io/table/workbook.hpp"
#include "formats/io/text/numbers.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace {

table::Worksheet& named_sheet(std::vector<table::Worksheet>& sheets, const std::string& wanted,
                              const std::string& file) {
    std::vector<std::string> names;
    for (table::Worksheet& sheet : sheets) {
        if (lower_case(trim(sheet.name)) == lower_case(trim(wanted))) {
            return sheet;
        }
        names.push_back(in_quotes(sheet.name));
    }
    // They are numbered as the user sees them.
    auto number = parse_integer(wanted).value_or(0);
    for (table::Worksheet& sheet : sheets) {
        if (!sheet.hidden && --number == 0) {
            return sheet;
        }
    }
    throw Error{Location{file}, fmt::format("the workbook has no sheet {}", in_quotes(wanted)),
                "`sheet` takes " + listed(names, 20, "or")};
}

/// A header of two rows repeats a heading, such as `Time`, under two groups, such as `Arrival` and `Departure`. This
/// puts the group in front of such a heading, and of any other in that group for which this makes a known heading.
void add_groups(std::vector<std::string>& header, const Cells& cells, std::size_t row,
                const std::vector<std::string>& known) {
    const auto group = [&](std::size_t column) { return trim(cells.at(row - 1, column)); };
    std::map<std::string, std::set<std::string_view>> groups_of;
    for (std::size_t column = 0; column < header.size(); ++column) {
        if (!group(column).empty() && !heading_key(header[column]).empty()) {
            groups_of[heading_key(header[column])].insert(group(column));
        }
    }
    std::erase_if(groups_of, [](const auto& entry) { return entry.second.size() < 2; });
    std::set<std::string_view> groups;
    for (const auto& entry : groups_of) {
        groups.insert(entry.second.begin(), entry.second.end());
    }
    for (std::size_t column = 0; column < header.size(); ++column) {
        const std::string whole = fmt::format("{} {}", group(column), trim(header[column]));
        if (groups.contains(group(column)) && (groups_of.contains(heading_key(header[column])) ||
                                               std::ranges::count(known, heading_key(whole), heading_key) > 0)) {
            header[column] = whole;
        }
    }
}

}  // namespace

std::vector<std::string> all_headings(std::initializer_list<Headings> roles) {
    std::vector<std::string> all;
    for (const Headings& headings : roles) {
        all.insert(all.end(), headings.begin(), headings.end());
    }
    return all;
}

Table::Table(const Source& source, std::vector<std::string> known, const TableChoices& choices)
    : m_file{source.name},
      m_settings{source.table_settings ? source.table_settings : std::make_shared<TableSettings>()},
      m_can_rename{choices.renamings || source.table_settings},
      m_can_choose_sheet{choices.renamings.has_value()},
      m_choices{choices.renamings.value_or(m_settings->columns)} {
    for (const ColumnChoice& choice : m_choices) {
        if (!choice.heading.empty()) {
            known.push_back(choice.heading);
        }
    }
    if (table::is_workbook(source)) {
        choose_sheet(source, known, choices.sheet);
    } else {
        table::Csv csv = table::parse_csv(source, known);
        m_cells = std::move(csv.cells);
        m_separator = csv.separator;
    }
    if (m_cells.rows() == 0) {
        throw Error{Location{m_file, 1}, "the table is empty", "it needs a header row, and the data below it"};
    }
    const std::size_t header_row = guess_header(m_cells, known).row;
    choose_rows(header_row);
    if (header_row > 0) {
        add_groups(m_header, m_cells, header_row, known);
        std::transform(m_header.begin(), m_header.begin() + std::ssize(m_keys), m_keys.begin(), heading_key);
    }
    m_holds_numbers.resize(m_header.size());
    place_choices();
}

void Table::place_choices() {
    for (const ColumnChoice& choice : m_choices) {
        const std::string_view wanted = trim(choice.heading);
        std::vector<std::size_t> columns = columns_named(wanted);
        for (std::size_t column = 0; !wanted.empty() && column < m_header.size(); ++column) {
            if (columns.size() != 1 && (trim(m_header[column]) == wanted || wanted == label(column))) {
                columns = {column};
            }
        }
        if (columns.size() == 1) {
            m_renamed.push_back({.name = choice.role, .column = columns.front(), .choice = choice});
        }
    }
}

void Table::choose_sheet(const Source& source, const std::vector<std::string>& known, const std::string& wanted) {
    std::vector<table::Worksheet> sheets = table::read_workbook(source);
    const auto fit = [&](const table::Worksheet& sheet) {
        const HeaderGuess header = guess_header(sheet.cells, known);
        const bool has_data = header.matches > 0 && sheet.cells.rows() > header.row + 1;
        return std::tuple{!sheet.hidden && sheet.cells.rows() > 0, has_data, header.matches};
    };
    table::Worksheet& chosen =
        wanted.empty() ? *std::ranges::max_element(sheets, {}, fit) : named_sheet(sheets, wanted, m_file);
    // The sheet of the departures may have fewer columns than that of the arrivals.
    const std::size_t best = std::get<2>(fit(chosen));
    const std::size_t enough = std::min(best, std::max<std::size_t>(3, (best + 1) / 2));
    for (const table::Worksheet& sheet : sheets) {
        if (wanted.empty() && &sheet != &chosen && fit(sheet) >= std::tuple{true, true, enough}) {
            m_rival_sheets.push_back(in_quotes(sheet.name));
        }
    }
    m_sheet = chosen.name;
    m_hidden_rows = chosen.hidden_rows;
    m_cells = std::move(chosen.cells);
}

void Table::choose_rows(std::size_t header_row) {
    m_header_line = m_cells.line(header_row);
    for (std::size_t column = 0; column < m_cells.width(header_row); ++column) {
        m_keys.push_back(heading_key(m_header.emplace_back(m_cells.own(header_row, column))));
    }
    for (std::size_t row = 0; row < header_row; ++row) {
        skip_line(m_cells.line(row), "above the header");
    }
    const std::vector<table::RowKind> kinds = table::row_kinds(m_cells, header_row);
    for (std::size_t row = header_row + 1; row < m_cells.rows(); ++row) {
        const bool is_doubtful = kinds[row] == table::RowKind::doubtful;
        if (kinds[row] != table::RowKind::data && !(is_doubtful && m_settings->doubtful_rows == DoubtfulRows::read)) {
            skip_line(m_cells.line(row),
                      is_doubtful ? "no data" : (kinds[row] == table::RowKind::total ? "total" : "footnote"));
            if (is_doubtful && m_settings->doubtful_rows == DoubtfulRows::refuse) {
                m_doubtful_rows.push_back(static_cast<std::uint32_t>(row));
            }
            continue;
        }
        if (from_workbook() && m_cells.width(row) > m_header.size()) {
            m_header.resize(m_cells.width(row));
        }
        bool repeats_header = true;
        for (std::size_t column = 0; column < std::max(m_cells.width(row), m_keys.size()); ++column) {
            const std::string_view cell = m_cells.at(row, column);
            if (column >= m_header.size() && !trim(cell).empty()) {
                throw Error{Location{m_file, m_cells.line(row)},
                            fmt::format("this row has {}, but the header on line {} has {}",
                                        counted(m_cells.width(row), "cell"), m_header_line, m_header.size()),
                            fmt::format("put a cell in double quotes if it holds {}", in_quotes({&m_separator, 1}))};
            }
            repeats_header = repeats_header && cell == m_cells.at(header_row, column);
        }
        if (repeats_header) {
            skip_line(m_cells.line(row), "the header again");
        } else {
            m_rows.push_back(static_cast<std::uint32_t>(row));
        }
    }
}

std::string Table::heading(std::size_t column) const {
    return printable(trim(m_header[column]));
}

std::string Table::label(std::size_t column) const {
    return columns_named(m_header[column]).size() == 1 ? heading(column) : fmt::format("column {}", column + 1);
}

std::vector<std::size_t> Table::columns_named(std::string_view heading) const {
    const std::string key = heading_key(heading);
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; !key.empty() && column < m_keys.size(); ++column) {
        if (m_keys[column] == key) {
            columns.push_back(column);
        }
    }
    return columns;
}

std::optional<Table::Role> Table::match(const Headings& headings) const {
    // The user may call a role by a synonym, unless a column has the role's own name.
    for (const std::string& name : headings) {
        for (const Role& renamed : m_renamed) {
            if (heading_key(renamed.name) == heading_key(name) &&
                (&name == &headings.front() || columns_named(headings.front()).empty())) {
                return Role{.name = headings.front(), .column = renamed.column, .choice = renamed.choice};
            }
        }
    }
    std::optional<Role> role;
    for (const std::string& name : headings) {
        for (const std::size_t column : columns_named(name)) {
            // A column that the user gave another role is no synonym.
            if (is_renamed(column) && (&name != &headings.front() || columns_named(name).size() > 1)) {
                continue;
            }
            if (!role) {
                role = Role{headings.front(), column};
            } else if (m_keys[column] != m_keys[role->column]) {
                role->rivals.push_back(column);
            } else if (column != role->column) {
                throw Error{header_location(), fmt::format("two columns are named {}", in_quotes(name)),
                            m_can_rename
                                ? fmt::format("rename one, or say which is which, as with `column` {}='column {}'",
                                              headings.front(), role->column + 1)
                                : "rename or remove one"};
            }
        }
    }
    return role;
}

bool Table::is_ruled_out(const std::string& role) const {
    const auto found = std::ranges::find_if(m_choices, [&](const ColumnChoice& choice) {
        return choice.heading.empty() && heading_key(choice.role) == heading_key(role);
    });
    if (found != m_choices.end()) {
        m_settings->used.insert(*found);
    }
    return found != m_choices.end();
}

std::size_t Table::record(const Role& role) const {
    if (std::ranges::count(m_roles, role.name, &Role::name) == 0) {
        m_roles.push_back(role);
    }
    if (role.choice) {
        m_settings->used.insert(*role.choice);
    }
    return role.column;
}

TableColumn Table::peek(const Headings& headings) const {
    const auto role = is_ruled_out(headings.front()) ? std::nullopt : match(headings);
    return role ? TableColumn{role->column} : std::nullopt;
}

TableColumn Table::find(const Headings& headings) const {
    const auto role = is_ruled_out(headings.front()) ? std::nullopt : match(headings);
    return role ? TableColumn{record(*role)} : std::nullopt;
}

void Table::require_in_rows(const std::vector<TableColumn>& any_of) const {
    if (std::ranges::count(m_required, any_of) == 0) {
        m_required.push_back(any_of);
    }
}

std::size_t Table::require(const Headings& headings) const {
    // `ROLE=` is meant for some other table of the run, which can do without the role.
    if (const auto role = match(headings)) {
        require_in_rows({role->column});
        return record(*role);
    }
    std::vector<std::string> names(m_header.size());
    std::ranges::transform(m_header, names.begin(), in_quotes);
    throw Error{header_location(), fmt::format("the table has no column {}", in_quotes(headings.front())),
                fmt::format("its header row has {}{}", listed(names, 20),
                            m_can_rename ? "; name the one meant with `column` " + headings.front() + "=HEADER" : "")};
}

void Table::use(std::size_t column, const std::string& role) const {
    if (std::ranges::none_of(m_roles, [&](const Role& held) { return held.column == column && held.name == role; })) {
        m_roles.push_back({role, column});
    }
    for (const Role& renamed : m_renamed) {
        if (renamed.column == column && heading_key(renamed.name) == heading_key(role)) {
            m_settings->used.insert(renamed.choice.value());
        }
    }
}

bool Table::is_read(std::size_t column) const {
    return std::ranges::count(m_roles, column, &Role::column) > 0;
}

std::vector<std::size_t> Table::unread_columns() const {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < m_keys.size(); ++column) {
        if (!m_keys[column].empty() && !is_read(column)) {
            columns.push_back(column);
        }
    }
    return columns;
}

std::string Table::name(std::size_t column) const {
    const auto renamed = std::ranges::find(m_renamed, column, &Role::column);
    return renamed == m_renamed.end() ? heading(column) : printable(renamed->name);
}

bool Table::is_renamed(std::size_t column) const {
    return std::ranges::count(m_renamed, column, &Role::column) > 0;
}

bool Table::has_used(const TableChoices::Renaming& renaming) const {
    return m_settings->used.contains(renaming) || std::ranges::any_of(m_roles, [&](const Role& role) {
               return heading_key(role.name) == heading_key(renaming.role) &&
                      heading_key(m_header[role.column]) == heading_key(renaming.heading);
           });
}

Error Table::error(std::size_t row, std::size_t column, std::string_view fault, std::string advice) const {
    return Error{location(row), fmt::format("{} {} {}", heading(column), in_quotes(trim(raw(row, column))), fault),
                 std::move(advice)};
}

}  // namespace scenario
