#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/io/table/grid.hpp"

// Excel's number formats: ECMA-376 part 1, 18.8.31.

namespace scenario::table {

/// What a number format makes of a value.
class NumberFormat {
public:
    NumberFormat() = default;
    explicit NumberFormat(std::string_view code);

    [[nodiscard]] bool shows_time() const { return !m_sections.empty() && m_sections.front().time; }
    /// A date or a time keeps its full value, and a number all of its digits. Words that the format adds are shown.
    [[nodiscard]] CellValue number(double value, bool from_1904) const;
    [[nodiscard]] CellValue text(std::string value) const;

private:
    /// What stands between a format's semicolons.
    struct Section {
        /// The placeholders for digits, such as `#0.0`.
        std::string digits;
        /// The text before each placeholder, and that after the last.
        std::vector<std::string> literals{""};
        std::string comparison;  ///< Of a condition such as `[<100]`.
        double limit{};
        bool date{};
        bool time{};
        bool percent{};

        [[nodiscard]] std::string shown(double value) const;
    };

    [[nodiscard]] const Section& section_for(double value) const;

    std::vector<Section> m_sections;
    std::optional<Section> m_for_text;
};

/// The number formats of a workbook's cells.
class CellStyles {
public:
    void define_format(std::int64_t id, std::string_view code) { m_formats[id] = NumberFormat{code}; }
    /// Styles are numbered in the order in which they are added. A format that is not defined is a built-in one.
    void add_style(std::int64_t format_id);

    [[nodiscard]] const NumberFormat& format(std::size_t style) const;
    [[nodiscard]] CellValue number(std::size_t style, double value) const {
        return format(style).number(value, from_1904);
    }
    [[nodiscard]] CellValue text(std::size_t style, std::string value) const {
        return format(style).text(std::move(value));
    }

    bool from_1904{};

private:
    std::map<std::int64_t, NumberFormat> m_formats;
    std::vector<const NumberFormat*> m_styles;
};

}  // namespace scenario::table
