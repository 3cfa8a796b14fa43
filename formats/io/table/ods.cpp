// LibreOffice's workbooks: OpenDocument 1.3, part 3, chapter 9.

#include <algorithm>
#include <set>
#include <utility>

#include "formats/io/table/grid.hpp"
#include "formats/io/text/numbers.hpp"

namespace scenario::table {
namespace {

/// A count that is 1 unless the tag says otherwise.
std::size_t count_of(const XmlTag& tag, std::string_view name) {
    constexpr std::int64_t most = 1 << 24;
    return static_cast<std::size_t>(std::clamp<std::int64_t>(parse_integer(attribute(tag, name)).value_or(1), 1, most));
}

class OdsReader {
public:
    explicit OdsReader(Parts& parts) : m_parts{parts}, m_grid{parts.file()} {}

    std::vector<Worksheet> read() {
        m_parts.read("content.xml", {.open = [&](const XmlTag& tag) { open(tag); },
                                     .close = [&](const XmlName& name, std::string_view) { close(name.local); },
                                     .text = [&](std::string_view text) { m_shown += in_text() ? text : ""; }});
        return std::move(m_sheets);
    }

private:
    [[nodiscard]] bool in_text() const { return m_in_paragraph && m_foreign_depth == 0; }

    void open(const XmlTag& tag) {
        const std::string_view name = tag.name.local;
        // Besides its own paragraphs a cell may hold comments and drawings, and its text may have readings.
        if (m_foreign_depth > 0 || (m_in_cell && (m_in_paragraph ? name == "ruby-text" : name != "p"))) {
            ++m_foreign_depth;
        } else if (m_in_cell) {
            open_text(tag);
        } else if (name == "style") {
            m_style = attribute(tag, "name");
        } else if (name == "table-properties" && attribute(tag, "display") == "false") {
            m_hiding_styles.insert(m_style);
        } else if (name == "table") {
            m_name = attribute(tag, "name");
            m_hidden = m_hiding_styles.contains(std::string{attribute(tag, "style-name")});
            m_at = {1};
        } else if (name == "table-row") {
            m_at = {m_at.row, 0, count_of(tag, "number-rows-repeated")};
            if (const auto visibility = attribute(tag, "visibility");
                visibility == "collapse" || visibility == "filter") {
                m_grid.hide_rows(m_at.row, m_at.rows);
            }
        } else if (name == "table-cell" || name == "covered-table-cell") {
            open_cell(tag);
        }
    }

    void open_text(const XmlTag& tag) {
        const std::string_view name = tag.name.local;
        if (name == "s" || name == "tab") {
            m_shown.append(std::min<std::size_t>(count_of(tag, "c"), 16), ' ');
        } else if (name == "line-break" || (name == "p" && !m_shown.empty())) {
            m_shown += '\n';
        }
        m_in_paragraph = true;
        m_fallback = m_fallback == unstored_result ? "" : m_fallback;
    }

    void open_cell(const XmlTag& tag) {
        m_in_cell = true;
        m_at.columns = count_of(tag, "number-columns-repeated");
        const CellRange span{m_at.row, m_at.column, count_of(tag, "number-rows-spanned"),
                             count_of(tag, "number-columns-spanned")};
        for (std::size_t copy = 0; span.rows * span.columns > 1 && copy < std::min<std::size_t>(m_at.columns, 64);
             ++copy) {
            m_grid.merge({span.row, span.column + copy, span.rows, span.columns});
        }
        const std::string_view type = attribute(tag, "value-type");
        m_shown.clear();
        m_is_percentage = type == "percentage";
        m_number = type == "string" ? std::nullopt : parse_number(attribute(tag, "value"));
        // A formula that has been calculated shows its result in a paragraph.
        m_fallback = attribute(tag, "string-value");
        m_fallback = m_fallback.empty() && !attribute(tag, "formula").empty() ? unstored_result : m_fallback;
        m_iso = attribute(tag, type == "date" ? "date-value" : "time-value");
        if (type == "boolean") {
            m_iso = attribute(tag, "boolean-value") == "true" ? "TRUE" : "FALSE";
        }
    }

    [[nodiscard]] CellValue value() const {
        // A formula that failed has the value 0 and shows the error, and the format `00:00` shows 520 as 05:20.
        const bool failed = (m_shown.starts_with('#') && !m_shown.starts_with("##")) || m_shown.starts_with("Err:");
        const bool shows_time = m_shown.find(':') != std::string::npos;
        if (!failed && !m_iso.empty()) {
            return {iso_text(m_iso, shows_time || m_iso.find('T') != std::string::npos)};
        }
        if (failed || !m_number || (m_fallback == unstored_result && m_number == 0)) {
            return {m_shown.empty() ? m_fallback : m_shown};
        }
        if (m_is_percentage) {
            return percent_value(*m_number);
        }
        return shown_value(m_shown, *m_number);
    }

    void close(std::string_view name) {
        if (m_foreign_depth > 0) {
            --m_foreign_depth;
        } else if (m_in_paragraph) {
            m_in_paragraph = name != "p";
        } else if (std::exchange(m_in_cell, false)) {
            m_grid.fill(m_at, value());
            m_at.column += m_at.columns;
        } else if (name == "table-row") {
            m_at.row += m_at.rows;
        } else if (name == "table") {
            m_sheets.push_back(m_grid.finish(m_name, m_hidden));
        }
    }

    Parts& m_parts;
    Grid m_grid;
    std::vector<Worksheet> m_sheets;
    std::string m_style;
    std::set<std::string> m_hiding_styles;
    std::string m_name;
    bool m_hidden{};

    // Of the cell that is being read.
    CellRange m_at;
    bool m_in_cell{};
    bool m_in_paragraph{};
    bool m_is_percentage{};
    std::size_t m_foreign_depth{};
    std::string m_shown;
    std::string m_fallback;  ///< For a cell that shows nothing.
    std::string m_iso;       ///< A date, a time or a truth value.
    std::optional<double> m_number;
};

}  // namespace

std::vector<Worksheet> read_ods(Parts& parts) {
    return OdsReader{parts}.read();
}

}  // namespace scenario::table
