// Excel's workbooks: SpreadsheetML, in ECMA-376 part 1, chapter 18.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "formats/io/table/grid.hpp"
#include "formats/io/text/numbers.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::tabular {
namespace {

/// What a number format makes of a number.
struct NumberFormat {
    bool date{};
    bool time{};
    std::size_t digits{};  ///< Of a format such as `0000`, which puts zeros in front.
    bool hhmm{};           ///< `00\:00`, which shows 520 as 05:20.
    bool percent{};
};

NumberFormat format_of_code(std::string_view code) {
    std::string symbols;
    for (std::size_t at = 0; at < code.size() && code[at] != ';'; ++at) {
        const char symbol = code[at];
        const std::string_view rest = code.substr(at + 1);
        if (symbol == '\\' || symbol == '_' || symbol == '*') {
            ++at;
        } else if (symbol == '"') {
            at += std::min(rest.find('"'), rest.size()) + 1;
        } else if (symbol == '[' && rest.find_first_not_of("hHmMsS") != rest.find(']')) {
            at += std::min(rest.find(']'), rest.size()) + 1;  // A colour, a condition or a language.
        } else {
            symbols += symbol;
        }
    }
    symbols = lower_case(symbols);
    const auto has = [&](const char* any) { return symbols.find_first_of(any) != std::string::npos; };
    if (has("%")) {
        return {.percent = true};
    }
    if (!has("0#?") || symbols.find("s.0") != std::string::npos) {
        return {.date = has("ymd"), .time = has("hs[")};
    }
    std::erase(symbols, ':');
    if (symbols.find_first_not_of('0') != std::string::npos) {
        return {};
    }
    return {.digits = std::min<std::size_t>(symbols.size(), 15), .hhmm = code.find(':') != std::string_view::npos};
}

NumberFormat built_in_format(std::int64_t id) {
    const auto within = [&](int first, int last) { return id >= first && id <= last; };
    // 27 to 36 and 50 to 58 are East Asian, and 71 to 81 Thai.
    return {.date = within(14, 17) || within(27, 36) || within(50, 58) || within(71, 81),
            .time = within(18, 22) || within(32, 33) || within(45, 47),
            .percent = within(9, 10)};
}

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
    explicit XlsxReader(Archive& archive) : m_archive{archive}, m_grid{archive} {}

    std::vector<Worksheet> read() {
        const auto top = relations("");
        const auto book = std::ranges::find(top, "officeDocument", &Relation::type);
        const std::string part = book == top.end() ? "xl/workbook.xml" : book->part;
        const auto parts = relations(part);
        for (const Relation& relation : parts) {
            if (relation.type == "styles" && m_archive.has(relation.part)) {
                read_styles(relation.part);
            }
        }
        const auto strings = std::ranges::find(parts, "sharedStrings", &Relation::type);
        if (const std::string name = strings == parts.end() ? "xl/sharedStrings.xml" : strings->part;
            m_archive.has(name)) {
            read_strings(name);
        }
        std::vector<Worksheet> sheets;
        m_archive.read(part, {.open = [&](const XmlTag& tag) {
                           if (tag.name.local == "workbookPr") {
                               m_from_1904 = m_from_1904 || is_true(attribute(tag, "date1904"));
                           }
                           const auto sheet = std::ranges::find(parts, attribute(tag, "id"), &Relation::id);
                           if (tag.name.local == "sheet" && sheet != parts.end() && sheet->type == "worksheet") {
                               read_sheet(sheet->part);
                               sheets.push_back(m_grid.finish(std::string{attribute(tag, "name")},
                                                              attribute(tag, "state").ends_with("idden")));
                           }
                       }});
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
        m_archive.read(fmt::format("{}_rels/{}.rels", folder, owner.substr(folder.size())),
                       {.open = [&](const XmlTag& tag) {
                           const std::string type{attribute(tag, "Type")};
                           const std::string target{attribute(tag, "Target")};
                           found.push_back({std::string{attribute(tag, "Id")}, type.substr(type.rfind('/') + 1),
                                            target.starts_with('/') ? target.substr(1) : folder + target});
                       }});
        return found;
    }

    void read_styles(const std::string& part) {
        std::map<std::int64_t, NumberFormat> own;
        std::string section;
        m_archive.read(part, {.open = [&](const XmlTag& tag) {
                           const std::int64_t id = parse_integer(attribute(tag, "numFmtId")).value_or(0);
                           if (tag.depth == 1) {
                               section = tag.name.local;
                           } else if (section == "numFmts") {
                               own[id] = format_of_code(attribute(tag, "formatCode"));
                           } else if (section == "cellXfs" && tag.name.local == "xf") {
                               m_formats.push_back(own.contains(id) ? own[id] : built_in_format(id));
                           }
                       }});
    }

    void read_strings(const std::string& part) {
        m_archive.read(part, {.open = [&](const XmlTag& tag) { m_rich.open(tag.name.local); },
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
        m_archive.read(part, {.open = [&](const XmlTag& tag) { open(tag); },
                              .close = [&](const XmlName& name, std::string_view text) { close(name.local, text); }});
    }

    /// Of a reference such as `C7`.
    [[nodiscard]] CellRange place_of(std::string_view reference) const {
        const std::size_t letters =
            std::min(reference.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ"), reference.size());
        const auto row = parse_integer(reference.substr(letters)).value_or(0);
        if (letters == 0 || letters > 3 || row < 1 || row > 1'000'000'000) {
            throw m_archive.damaged();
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
        } else if (name == "mergeCell") {
            const auto corners = split(attribute(tag, "ref"), ":");
            const CellRange first = place_of(corners.front());
            const CellRange last = place_of(corners.back());
            if (last.row >= first.row && last.column >= first.column) {
                m_grid.merge({first.row, first.column, last.row - first.row + 1, last.column - first.column + 1});
            }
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
            return {m_rich.take()};
        }
        if (!m_stored || (m_stored->empty() && m_type != "str")) {
            return {std::string{m_has_formula ? unstored_result : ""}};
        }
        if (m_type == "s") {
            const auto index = static_cast<std::size_t>(parse_integer(*m_stored).value_or(-1));
            if (index >= m_strings.size()) {
                throw m_archive.damaged();
            }
            return {m_strings[index]};
        }
        if (m_type == "b") {
            return {is_true(*m_stored) ? "TRUE" : "FALSE"};
        }
        if (m_type == "d") {
            return {iso_text(*m_stored, cell_format().time)};
        }
        const auto number = m_type.empty() || m_type == "n" ? parse_number(*m_stored) : std::nullopt;
        return number ? formatted(*number) : CellValue{*m_stored};
    }

    [[nodiscard]] NumberFormat cell_format() const {
        return m_style < m_formats.size() ? m_formats[m_style] : NumberFormat{};
    }

    [[nodiscard]] CellValue formatted(double number) const {
        constexpr double days_until_1904 = 1462;
        constexpr double longest_duration = 1097;
        const NumberFormat format = cell_format();
        if (format.date || format.time) {
            return {date_text(number + (m_from_1904 && number >= longest_duration ? days_until_1904 : 0), format.time)};
        }
        if (format.percent) {
            return percent_value(number);
        }
        if (format.hhmm) {
            return {fmt::format("{:.0f}:{:02.0f}", std::floor(number / 100), std::fmod(number, 100))};
        }
        return number_value(number, number == std::floor(number) ? format.digits : 0);
    }

    Archive& m_archive;
    Grid m_grid;
    bool m_from_1904{};
    std::vector<NumberFormat> m_formats;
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

std::vector<Worksheet> read_xlsx(Archive& archive) {
    return XlsxReader{archive}.read();
}

}  // namespace scenario::tabular
