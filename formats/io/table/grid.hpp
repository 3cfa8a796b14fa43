#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/io/table/parts.hpp"
#include "formats/io/table/workbook.hpp"

// What the readers of workbooks share.

namespace scenario::table {

/// A block of cells. Rows count from 1, as the user sees them, and columns from 0.
struct CellRange {
    std::size_t row{};
    std::size_t column{};
    std::size_t rows{1};
    std::size_t columns{1};
};

struct CellValue {
    std::string text;
    CellTraits traits;
};

/// A worksheet while it is read.
class Grid {
public:
    explicit Grid(std::string file) : m_file{std::move(file)} {}

    /// Gives each cell of the range this value.
    void fill(const CellRange& range, const CellValue& value);
    void merge(const CellRange& range) { m_merged.push_back(range); }
    void merge_corners(const CellRange& first, const CellRange& last);
    void hide_rows(std::size_t first, std::size_t count) { m_hidden.push_back({first, 0, count}); }
    /// Leaves the grid empty, for the next sheet.
    [[nodiscard]] Worksheet finish(std::string name, bool hidden);

private:
    /// Counts what the workbook's cells take, and throws Error past the limit.
    void spend(std::size_t bytes);

    std::string m_file;
    std::size_t m_spent{};
    std::map<std::size_t, std::vector<CellValue>> m_rows;
    std::size_t m_last_width{};  ///< A guess at the next row's.
    std::vector<CellRange> m_merged;
    std::vector<CellRange> m_hidden;
};

/// To the 15 digits that a spreadsheet shows at most.
[[nodiscard]] CellValue number_value(double number);
/// Of a number that its format shows as `shown`. That counts if it is a time such as `9:05`, or a label such as `A1` or
/// `007`, but not if it only rounds the number, groups its digits or adds a sign of currency.
[[nodiscard]] CellValue shown_value(std::string_view shown, double number);
/// 0.027 as `2.7%`.
[[nodiscard]] CellValue percent_value(double fraction);
[[nodiscard]] std::string duration_text(double seconds);
/// Of a count of days since 1899-12-30. One of the first years stands for a time without a date.
[[nodiscard]] std::string date_text(double days, bool shows_time);
/// Of an ISO 8601 date, time or duration. Other text stays as it is.
[[nodiscard]] std::string iso_text(std::string_view iso, bool shows_time);

[[nodiscard]] std::vector<Worksheet> read_xlsx(Parts& parts);
[[nodiscard]] std::vector<Worksheet> read_ods(Parts& parts);
[[nodiscard]] std::vector<Worksheet> read_xls(const Source& source);
/// `kind` is such as "a PDF document".
[[nodiscard]] Error unread_kind(const std::string& file, std::string_view kind);

/// The value of the attribute with this name in any namespace, or nothing.
[[nodiscard]] std::string_view attribute(const XmlTag& tag, std::string_view name);

}  // namespace scenario::table
