// Excel's workbooks: SpreadsheetML, in ECMA-376 part 1, chapter 18.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/io/table/grid.hpp"
#include "formats/io/table/number_format.hpp"
#include "formats/io/text/numbers.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::table {
namespace {

/// Gathers a string that comes in runs, without the readings that Japanese text has beside it.
class RichText {
public:
    void open(std::string_view name) { m_in_reading = m_in_reading || name == "rPh"; }
    void close(std::string_view name, std::string_view text) {
        m_text += name == "t" && !m_in_reading ? text : "";
        m_in_reading = m_in_reading && name != "rPh";
    }
    std::string take() {
        // XML cannot hold a carriage return, so Excel spells it out.
        constexpr std::string_view carriage_return = "_x000D_";
        for (auto at = m_text.find(carriage_return); at != std::string::npos; at = m_text.find(carriage_return, at)) {
            m_text.replace(at, carriage_return.size(), "");
        }
        return std::exchange(m_text, {});
    }

private:
    std::string m_text;
    bool m_in_reading{};
};

bool is_true(std::string_view text) {
    return text == "1" || text == "true";
}

class XlsxReader {
public:
    explicit XlsxReader(Parts& parts) : m_parts{parts}, m_grid{parts.file()} {}

    std::vector<Worksheet> read() {
        const auto top = m_parts.has("_rels/.rels") ? relations("") : std::vector<Relation>{};
        const auto book = std::ranges::find(top, "officeDocument", &Relation::type);
        const std::string part = book == top.end() ? "xl/workbook.xml" : book->part;
        const auto related = relations(part);
        for (const Relation& relation : related) {
            if (relation.type == "styles" && m_parts.has(relation.part)) {
                read_styles(relation.part);
            }
        }
        const auto strings = std::ranges::find(related, "sharedStrings", &Relation::type);
        if (const std::string name = strings == related.end() ? "xl/sharedStrings.xml" : strings->part;
            m_parts.has(name)) {
            read_strings(name);
        }
        std::vector<std::pair<Worksheet, std::string>> listed;
        m_parts.read(part, {.open = [&](const XmlTag& tag) {
                         const auto sheet = std::ranges::find(related, attribute(tag, "id"), &Relation::id);
                         if (tag.name.local == "workbookPr") {
                             m_styles.from_1904 = m_styles.from_1904 || is_true(attribute(tag, "date1904"));
                         } else if (tag.name.local == "calcPr") {
                             m_asks_to_calculate = is_true(attribute(tag, "fullCalcOnLoad"));
                         } else if (tag.name.local == "sheet" && sheet != related.end() && sheet->type == "worksheet") {
                             listed.emplace_back(Worksheet{std::string{attribute(tag, "name")},
                                                           attribute(tag, "state").ends_with("idden")},
                                                 sheet->part);
                         }
                     }});
        std::vector<Worksheet> sheets;
        for (const auto& [sheet, sheet_part] : listed) {
            read_sheet(sheet_part);
            sheets.push_back(m_grid.finish(sheet.name, sheet.hidden));
        }
        return sheets;
    }

private:
    struct Relation {
        std::string id;
        std::string type;
        std::string part;
    };

    std::vector<Relation> relations(const std::string& owner) {
        const std::string folder = owner.substr(0, owner.rfind('/') + 1);
        std::vector<Relation> found;
        m_parts.read(fmt::format("{}_rels/{}.rels", folder, owner.substr(folder.size())),
                     {.open = [&](const XmlTag& tag) {
                         const std::string type{attribute(tag, "Type")};
                         std::string target{attribute(tag, "Target")};
                         std::ranges::replace(target, '\\', '/');
                         found.push_back({std::string{attribute(tag, "Id")}, type.substr(type.rfind('/') + 1),
                                          target.starts_with('/') ? target.substr(1) : folder + target});
                     }});
        return found;
    }

    void read_styles(const std::string& part) {
        std::string section;
        m_parts.read(part, {.open = [&](const XmlTag& tag) {
                         const std::int64_t id = parse_integer(attribute(tag, "numFmtId")).value_or(0);
                         if (tag.depth == 1) {
                             section = tag.name.local;
                         } else if (section == "numFmts") {
                             m_styles.define_format(id, attribute(tag, "formatCode"));
                         } else if (section == "cellXfs" && tag.name.local == "xf") {
                             m_styles.add_style(id);
                         }
                     }});
    }

    void read_strings(const std::string& part) {
        m_parts.read(part, {.open = [&](const XmlTag& tag) { m_rich.open(tag.name.local); },
                            .close =
                                [&](const XmlName& name, std::string_view text) {
                                    m_rich.close(name.local, text);
                                    if (name.local == "si") {
                                        m_strings.push_back(m_rich.take());
                                    }
                                }});
    }

    void read_sheet(const std::string& part) {
        m_at = {};
        m_array = {};
        m_parts.read(part, {.open = [&](const XmlTag& tag) { open(tag); },
                            .close = [&](const XmlName& name, std::string_view text) { close(name.local, text); }});
    }

    /// Of a reference such as `C7`.
    [[nodiscard]] CellRange place_of(std::string_view reference) const {
        const std::size_t letters =
            std::min(reference.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ"), reference.size());
        const auto row = parse_integer(reference.substr(letters)).value_or(0);
        if (letters == 0 || letters > 3 || row < 1 || row > 1'000'000'000) {
            throw m_parts.damaged();
        }
        std::size_t column = 0;
        for (const char letter : reference.substr(0, letters)) {
            column = column * 26 + static_cast<std::size_t>(letter - 'A' + 1);
        }
        return {static_cast<std::size_t>(row), column - 1};
    }

    void open(const XmlTag& tag) {
        const std::string_view name = tag.name.local;
        m_rich.open(name);
        if (name == "c") {
            const std::string_view reference = attribute(tag, "r");
            m_at = reference.empty() ? m_at : place_of(reference);
            m_type = attribute(tag, "t");
            m_style = static_cast<std::size_t>(parse_integer(attribute(tag, "s")).value_or(0));
            m_stored.reset();
            m_has_formula = false;
        } else if (name == "row") {
            m_at = {static_cast<std::size_t>(tag.integer({"", "r"}, static_cast<std::int32_t>(m_at.row + 1)))};
            if (is_true(attribute(tag, "hidden"))) {
                m_grid.hide_rows(m_at.row, 1);
            }
        } else if (name == "f" && attribute(tag, "t") == "array" && !attribute(tag, "ref").empty()) {
            const auto corners = split(attribute(tag, "ref"), ":");
            m_array = {place_of(corners.front()), place_of(corners.back())};
        } else if (name == "mergeCell") {
            const auto corners = split(attribute(tag, "ref"), ":");
            m_grid.merge_corners(place_of(corners.front()), place_of(corners.back()));
        }
    }

    void close(std::string_view name, std::string_view text) {
        m_rich.close(name, text);
        if (name == "v") {
            m_stored = text;
        } else if (name == "f") {
            m_has_formula = true;
        } else if (name == "c") {
            m_grid.fill(m_at, value());
            ++m_at.column;
        }
    }

    CellValue value() {
        if (m_type == "inlineStr") {
            return m_styles.text(m_style, m_rich.take());
        }
        if (!m_stored || (m_stored->empty() && m_type != "str")) {
            return {std::string{m_has_formula ? unstored_result : ""}};
        }
        if (m_type == "s") {
            const auto index = static_cast<std::size_t>(parse_integer(*m_stored).value_or(-1));
            if (index >= m_strings.size()) {
                throw m_parts.damaged();
            }
            return m_styles.text(m_style, m_strings[index]);
        }
        if (m_type == "b") {
            return {is_true(*m_stored) ? "TRUE" : "FALSE"};
        }
        if (m_type == "d") {
            return {iso_text(*m_stored, m_styles.format(m_style).shows_time())};
        }
        const auto number = m_type.empty() || m_type == "n" ? parse_number(*m_stored) : std::nullopt;
        const auto& [first, last] = m_array;
        const bool in_array =
            m_at.row >= first.row && m_at.row <= last.row && m_at.column >= first.column && m_at.column <= last.column;
        if (number == 0 && m_asks_to_calculate && (m_has_formula || in_array)) {
            return {std::string{unstored_result}};
        }
        return number ? m_styles.number(m_style, *number) : CellValue{*m_stored};
    }

    Parts& m_parts;
    Grid m_grid;
    CellStyles m_styles;
    /// A program that cannot calculate stores 0 for each formula, and asks the next one that opens the file to do it.
    bool m_asks_to_calculate{};
    std::pair<CellRange, CellRange> m_array;  ///< The corners of the last formula that fills several cells.
    std::vector<std::string> m_strings;
    RichText m_rich;

    // Of the cell that is being read.
    CellRange m_at;
    std::string m_type;
    std::size_t m_style{};
    std::optional<std::string> m_stored;
    bool m_has_formula{};
};

}  // namespace

std::vector<Worksheet> read_xlsx(Parts& parts) {
    return XlsxReader{parts}.read();
}

}  // namespace scenario::table
