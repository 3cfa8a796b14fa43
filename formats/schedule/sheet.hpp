#pragma once

#include <scenario/formats/schedule.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/schedule/times.hpp"
#include "formats/table/table.hpp"
#include "formats/table/workbook.hpp"

namespace scenario {

/// The headings that mean one thing: our own name first, then its synonyms.
using Headings = std::vector<std::string>;
using SheetColumn = std::optional<std::size_t>;

/// A table of a schedule, its gates or its transfers, seen through the user's dialect.
class Sheet {
public:
    /// `vocabulary` has every column that the table may have.
    Sheet(const Source& source, const ScheduleDialect& dialect, const std::vector<const Headings*>& vocabulary);

    [[nodiscard]] const Table& table() const { return m_table; }
    [[nodiscard]] bool from_workbook() const { return m_from_workbook; }
    /// The name of the sheet that was read, if another of the workbook fits as well.
    [[nodiscard]] const std::string& doubtful_sheet() const { return m_doubtful_sheet; }
    [[nodiscard]] std::size_t rows() const { return m_table.rows(); }
    [[nodiscard]] Location location(std::size_t row) const { return m_table.location(row); }
    [[nodiscard]] std::string heading(std::size_t column) const;

    /// A column that the dialect maps beats our own name, which beats a synonym.
    [[nodiscard]] SheetColumn find(const Headings& headings) const;
    /// The same, but throws Error if there is none.
    [[nodiscard]] std::size_t require(const Headings& headings) const;
    /// What the dialect calls a column, or else its heading.
    [[nodiscard]] std::string name(std::size_t column) const;
    /// Whether find() or name() has had a use for one of the dialect's columns.
    [[nodiscard]] bool has_used(const ScheduleDialect::Column& column) const;

    [[nodiscard]] std::string_view text(std::size_t row, SheetColumn column) const { return m_table.text(row, column); }
    /// The same, but empty for a mark such as `NA` that stands for no value.
    [[nodiscard]] std::string_view value(std::size_t row, SheetColumn column) const;
    /// Absent without a value. The next three throw Error for a value of the wrong kind.
    [[nodiscard]] std::optional<double> number(std::size_t row, SheetColumn column, double min, double max) const;
    [[nodiscard]] std::optional<int> whole_number(std::size_t row, SheetColumn column, int min, int max) const;
    [[nodiscard]] std::optional<Stamp> stamp(std::size_t row, SheetColumn column) const;

    /// "HEADING 'cell' `fault`".
    [[nodiscard]] Error error(std::size_t row, std::size_t column, std::string_view fault, std::string advice) const;

private:
    struct Mapping {
        ScheduleDialect::Column given;
        std::size_t column{};
        mutable bool used{};
    };

    Sheet(Worksheet worksheet, bool from_workbook, const ScheduleDialect& dialect);

    bool m_from_workbook;
    Table m_table;
    std::string m_doubtful_sheet;
    std::vector<Mapping> m_mapped;
};

/// Absent if the text is no spelling of yes or no. An empty one is no.
[[nodiscard]] std::optional<bool> parse_yes_no(std::string_view text);

/// `arrival`, `ARR`, `Departure`, `D` and so on.
[[nodiscard]] std::optional<FlightType> parse_flight_type(std::string_view text);

}  // namespace scenario
