#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/io/table/cells.hpp"
#include "formats/io/table/settings.hpp"

namespace scenario {

/// The headings that can fill one role: our own name first, then its synonyms in order of preference.
using Headings = std::vector<std::string>;
/// Absent if the table has no such column.
using TableColumn = std::optional<std::size_t>;

/// What a column holds if it could fill a role.
enum class Holding : std::uint8_t {
    counts,
    points,       ///< Two coordinates in one cell.
    coordinates,  ///< In two columns.
    numbers,      ///< Or coordinates in any notation: for a table that gives its places in no other way.
    cancellations,
};

/// What a program says about how to read one table.
struct TableChoices {
    using Renaming = ColumnChoice;

    std::string sheet;  ///< By name or number. When empty, it is the first visible sheet whose header fits best.
    std::optional<std::vector<Renaming>> renamings;  ///< In place of the columns in the source's settings.
};

/// The one table reader, for CSV in UTF-8, .xlsx, .xls and .ods. It passes over a title, empty rows, repeats of the
/// header, totals and notes. Rows count from 0, below the header. Find the columns, read the rows, then call report().
class Table {
public:
    /// The header is the row near the top with the most `known` headings.
    Table(const Source& source, std::vector<std::string> known, const TableChoices& choices = {});

    [[nodiscard]] const std::string& file() const { return m_file; }
    [[nodiscard]] bool from_workbook() const { return m_sheet.has_value(); }
    [[nodiscard]] char separator() const { return m_separator; }
    [[nodiscard]] const std::vector<std::string>& header() const { return m_header; }
    /// Fit for a message.
    [[nodiscard]] std::string heading(std::size_t column) const;
    [[nodiscard]] std::size_t rows() const { return m_rows.size(); }
    [[nodiscard]] Location header_location() const { return {m_file, m_header_line}; }
    [[nodiscard]] Location location(std::size_t row) const { return {m_file, m_cells.line(m_rows[row])}; }

    /// The column that the user gave this role, or else that of the first of `headings` that the header has.
    /// Throws Error if two columns have that heading.
    [[nodiscard]] TableColumn peek(const Headings& headings) const;
    /// The same, and report() then lists the column as read.
    [[nodiscard]] TableColumn find(const Headings& headings) const;
    /// The same, but throws Error if there is none.
    [[nodiscard]] std::size_t require(const Headings& headings) const;
    /// Says that a row with nothing in any of these columns is no data. require() says so of its column.
    void require_in_rows(const std::vector<TableColumn>& any_of) const;
    /// For a role that has no honest default. Throws Error if the table lacks it, has an unread column that could fill
    /// it, and the user has not said that there is none. Call it once all other columns are found.
    void refuse_unread(const Headings& role, Holding holding) const;
    /// Lists a column as read that was chosen in another way.
    void use(std::size_t column, const std::string& role) const;
    /// The columns that have a heading and no role so far.
    [[nodiscard]] std::vector<std::size_t> unread_columns() const;
    /// The role that the user gave a column, or else its heading.
    [[nodiscard]] std::string name(std::size_t column) const;
    [[nodiscard]] bool is_renamed(std::size_t column) const;
    [[nodiscard]] bool has_used(const TableChoices::Renaming& renaming) const;

    /// The cell as it was saved. A workbook's dates are `2025-07-28 08:30:00`, and its times and durations `8:30:00`.
    /// Once number() has read a column, its numbers come without the words that their format adds.
    [[nodiscard]] std::string_view raw(std::size_t row, std::size_t column) const {
        return m_holds_numbers[column] ? m_cells.stored(m_rows[row], column) : m_cells.at(m_rows[row], column);
    }
    /// The cell without blanks around it; empty if there is no such column. Throws Error for a formula that failed.
    [[nodiscard]] std::string_view text(std::size_t row, TableColumn column) const;
    /// The same, but empty for a mark that stands for no value.
    [[nodiscard]] std::string_view value(std::size_t row, TableColumn column) const;
    /// Absent without a value. It takes decimal commas and grouped thousands. `25%` is 25 where the role's name
    /// ends in `pct`, 0.25 for a `share` or a `cv`, and else no number. This and the next three throw Error for a value
    /// of the wrong kind, or one that could be read in two ways.
    [[nodiscard]] std::optional<double> number(std::size_t row, TableColumn column) const;
    [[nodiscard]] std::optional<double> number(std::size_t row, TableColumn column, double min, double max) const;
    [[nodiscard]] std::optional<int> whole_number(std::size_t row, TableColumn column, int min, int max) const;
    [[nodiscard]] std::optional<bool> yes_no(std::size_t row, TableColumn column) const;

    /// "HEADING 'cell' `fault`".
    [[nodiscard]] Error error(std::size_t row, std::size_t column, std::string_view fault, std::string advice) const;

    /// Has report() say that a row was skipped. `reason` is a word or two, such as "cancelled".
    void skip(std::size_t row, std::string_view reason) const { skip_line(location(row).line, reason); }
    /// Throws Error if a row was passed over that could be data as well as a note. That depends on the required
    /// columns.
    void refuse_doubtful_rows() const;
    /// Does that, notes how the table was read, and warns of any column or sheet that would have fitted as well.
    void report(Reporter& reporter) const;
    /// For two columns that could fill one role in a way that find() does not see.
    void warn_of_rival(const std::string& role, std::size_t read, std::size_t passed_over, Reporter& reporter) const;

private:
    struct Role {
        std::string name;
        std::size_t column{};
        std::vector<std::size_t> rivals;
        std::optional<ColumnChoice> choice;  ///< If the user gave the column this role.
    };
    struct Skipped {
        std::string reason;
        std::vector<std::size_t> lines;
    };

    void choose_sheet(const Source& source, const std::vector<std::string>& known, const std::string& wanted);
    void choose_rows(std::size_t header_row);
    void place_choices();
    /// The heading, or `column 3` where that is empty or repeated.
    [[nodiscard]] std::string label(std::size_t column) const;
    [[nodiscard]] bool is_ruled_out(const std::string& role) const;
    [[nodiscard]] std::size_t record(const Role& role) const;
    [[nodiscard]] std::vector<std::size_t> unread_columns_of(Holding holding) const;
    void skip_line(std::size_t line, std::string_view reason) const;
    [[nodiscard]] std::vector<std::size_t> columns_named(std::string_view heading) const;
    /// With the columns that fit less well as its rivals.
    [[nodiscard]] std::optional<Role> match(const Headings& headings) const;
    [[nodiscard]] bool is_read(std::size_t column) const;
    [[nodiscard]] std::string summary() const;
    /// The mark that the table's other numbers show to be decimal, or 0 if they leave it open.
    [[nodiscard]] char decimal_mark() const;

    std::string m_file;
    Cells m_cells;
    char m_separator{','};
    std::optional<std::string> m_sheet;
    std::vector<std::string> m_rival_sheets;
    std::size_t m_hidden_rows{};
    std::vector<std::string> m_header;
    std::vector<std::string> m_keys;
    std::size_t m_header_line{};
    std::vector<std::uint32_t> m_rows;
    std::vector<std::uint32_t> m_doubtful_rows;
    std::shared_ptr<TableSettings> m_settings;
    bool m_can_rename;
    bool m_can_choose_sheet;
    std::vector<ColumnChoice> m_choices;
    std::vector<Role> m_renamed;

    // A record of the reading, which does not change the table.
    mutable std::vector<Role> m_roles;
    mutable std::vector<std::vector<TableColumn>> m_required;
    mutable std::vector<bool> m_holds_numbers;
    mutable std::vector<Skipped> m_skipped;
    mutable std::optional<char> m_decimal_mark;
};

/// Every heading of these roles.
[[nodiscard]] std::vector<std::string> all_headings(std::initializer_list<Headings> roles);

/// Whether the text is empty, or a mark such as `NA`, `nan`, `none`, `TBA` or a dash.
[[nodiscard]] bool is_no_value(std::string_view text);

/// Whether the text starts with the word for cancelled, in any of the languages that we know.
[[nodiscard]] bool says_cancelled(std::string_view text);

/// Absent if the text is no spelling of yes or no. An empty one is no.
[[nodiscard]] std::optional<bool> parse_yes_no(std::string_view text);

[[nodiscard]] bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words);

}  // namespace scenario
