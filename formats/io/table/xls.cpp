// Excel's old workbooks, in BIFF5 and BIFF8: Microsoft's [MS-XLS]. FreeXL reads the text and the sheets' names. It
// leaves the cells of formulas empty, and knows nothing of merged cells, hidden sheets or most number formats. So the
// records are walked here for those, and for the numbers that the formats apply to.

#include <fmt/core.h>
#include <freexl.h>

#include <bit>
#include <cmath>
#include <cstdio>
#include <memory>
#include <stdexcept>

#include "formats/io/table/compound_file.hpp"
#include "formats/io/table/grid.hpp"
#include "formats/io/table/number_format.hpp"
#include "formats/io/text/encoding.hpp"

namespace scenario::table {
namespace {

enum RecordType : std::uint16_t {
    formula = 0x6,
    end_of_part = 0xA,
    date_mode = 0x22,
    password = 0x2F,
    code_page = 0x42,
    sheet = 0x85,
    short_numbers = 0xBD,
    rich_label = 0xD6,
    style = 0xE0,
    merged_cells = 0xE5,
    shared_label = 0xFD,
    calculator = 0x1C1,  ///< Names the version of Excel that last calculated the workbook.
    number = 0x203,
    label = 0x204,
    truth_or_error = 0x205,
    formula_text = 0x207,
    row = 0x208,
    short_number = 0x27E,
    number_format = 0x41E,
    start_of_part = 0x809,
};

struct Record {
    std::uint64_t type{};
    std::string_view bytes;

    [[nodiscard]] std::uint64_t at(std::size_t offset, std::size_t size = 2) const {
        return unsigned_at(bytes, offset, size);
    }
};

/// Visits the records of the workbook's own part or of a sheet, without those of any chart inside it.
void each_record(std::string_view stream, const std::function<void(const Record&)>& visit) {
    int depth = 0;
    do {
        const Record record{unsigned_at(stream, 0, 2), stream.substr(4, unsigned_at(stream, 2, 2))};
        stream.remove_prefix(4 + record.bytes.size());
        depth += record.type == start_of_part ? 1 : (record.type == end_of_part ? -1 : 0);
        if (depth == 1) {
            visit(record);
        }
    } while (depth > 0);
}

/// FreeXL fails on a chart inside a sheet, so this gives the records of each a type that it passes over.
std::string without_charts(std::string stream) {
    int depth = 0;
    for (std::size_t at = 0; at + 4 <= stream.size(); at += 4 + unsigned_at(stream, at + 2, 2)) {
        const std::uint64_t type = unsigned_at(stream, at, 2);
        depth += type == start_of_part ? 1 : 0;
        if (depth > 1) {
            stream.replace(at, 2, "\xFF\x7F");
        }
        depth -= type == end_of_part ? 1 : 0;
    }
    return stream;
}

/// An RK number: 30 bits of an integer or of a double, perhaps in hundredths.
double short_number_value(std::uint64_t bits) {
    const double value = (bits & 2U) != 0 ? std::floor(static_cast<std::int32_t>(bits) / 4.0)
                                          : std::bit_cast<double>((bits & ~std::uint64_t{3}) << 32U);
    return (bits & 1U) != 0 ? value / 100 : value;
}

CellValue truth_or_error_value(std::uint64_t value, bool is_error) {
    constexpr std::uint64_t not_available = 0x2A;
    return {is_error ? (value == not_available ? "#N/A" : "#VALUE!") : (value != 0 ? "TRUE" : "FALSE")};
}

Error damaged(const Source& source) {
    return Error{Location{source.name}, "this .xls workbook is damaged or cut short", "save it again as .xlsx or CSV"};
}

/// A workbook as FreeXL has read it.
class Texts {
public:
    explicit Texts(const Source& source) {
        // FreeXL takes only a path, and the workbook may have come through a pipe.
        const std::unique_ptr<std::FILE, int (*)(std::FILE*)> copy{std::tmpfile(), std::fclose};
        if (!copy || std::fwrite(source.bytes.data(), source.bytes.size(), 1, copy.get()) != 1 ||
            std::fseek(copy.get(), 0, SEEK_SET) != 0) {
            throw Error{Location{source.name}, "there is no room for a temporary copy of this workbook"};
        }
        const void* opened{};
        const int status = freexl_open(fmt::format("/dev/fd/{}", fileno(copy.get())).c_str(), &opened);
        m_book.reset(opened);
        require(status);
    }

    /// Gives its name.
    std::string select_sheet(std::size_t index) {
        const char* name{};
        require(freexl_select_active_worksheet(m_book.get(), static_cast<unsigned short>(index)));
        require(freexl_get_worksheet_name(m_book.get(), static_cast<unsigned short>(index), &name));
        return name != nullptr ? name : "";
    }

    [[nodiscard]] std::string at(const CellRange& cell) const {
        FreeXL_CellValue value{};
        require(freexl_get_cell_value(m_book.get(), static_cast<unsigned>(cell.row - 1),
                                      static_cast<unsigned short>(cell.column), &value));
        require(value.type == FREEXL_CELL_TEXT || value.type == FREEXL_CELL_SST_TEXT ? FREEXL_OK
                                                                                     : FREEXL_INVALID_HANDLE);
        return value.value.text_value != nullptr ? value.value.text_value : "";
    }

private:
    static void require(int status) {
        if (status != FREEXL_OK) {
            throw std::out_of_range{"FreeXL has failed"};
        }
    }

    std::unique_ptr<const void, int (*)(const void*)> m_book{nullptr, freexl_close};
};

class XlsReader {
public:
    XlsReader(const Source& source, const CompoundFile& file, const std::string& stream)
        : m_source{source.name}, m_stream{file.read(stream)}, m_grid{source.name} {
        m_source.bytes = file.with(stream, without_charts(m_stream));
    }

    std::vector<Worksheet> read() {
        each_record(m_stream, [&](const Record& record) { take_setting(record); });
        Texts texts{m_source};
        std::vector<Worksheet> sheets;
        for (std::size_t index = 0; index < m_sheets.size(); ++index) {
            if (const Record& listed = m_sheets[index]; listed.at(5, 1) == 0) {
                std::string name = texts.select_sheet(index);
                each_record(std::string_view{m_stream}.substr(listed.at(0, 4)),
                            [&](const Record& record) { take_cells(record, texts); });
                sheets.push_back(m_grid.finish(std::move(name), listed.at(4, 1) != 0));
            }
        }
        return sheets;
    }

private:
    /// Text of `length` characters. In BIFF8 a byte before it tells whether they are UTF-16 or Latin-1.
    [[nodiscard]] std::string text_at(const Record& record, std::size_t offset, std::size_t length) const {
        const bool is_wide = m_is_biff8 && length > 0 && (record.at(offset, 1) & 1U) != 0;
        const std::string bytes{
            length > 0 ? record.bytes.substr(offset + (m_is_biff8 ? 1 : 0), length * (is_wide ? 2 : 1)) : ""};
        const std::string encoding = is_wide ? "UTF-16LE" : (m_is_biff8 ? "LATIN1" : fmt::format("CP{}", m_code_page));
        return decoded({m_source.name, bytes}, encoding, "save the workbook as .xlsx or CSV").bytes;
    }

    void take_setting(const Record& record) {
        switch (record.type) {
            case start_of_part:
                m_is_biff8 = record.at(0) >= 0x600;
                break;
            case password:
                throw unread_kind(m_source.name, "a workbook with a password");
            case calculator:
                m_was_calculated = true;
                break;
            case code_page:
                m_code_page = record.at(0);
                break;
            case date_mode:
                m_styles.from_1904 = record.at(0) != 0;
                break;
            case number_format:
                m_styles.define_format(
                    static_cast<std::int64_t>(record.at(0)),
                    m_is_biff8 ? text_at(record, 4, record.at(2)) : text_at(record, 3, record.at(2, 1)));
                break;
            case style:
                m_styles.add_style(static_cast<std::int64_t>(record.at(2)));
                break;
            case sheet:
                m_sheets.push_back(record);
                break;
            default:
                break;
        }
    }

    void take_cells(const Record& record, const Texts& texts) {
        const auto cell = [&] { return CellRange{record.at(0) + 1, record.at(2)}; };
        switch (record.type) {
            case label:
            case shared_label:
                return m_grid.fill(cell(), m_styles.text(record.at(4), texts.at(cell())));
            case rich_label:
                return m_grid.fill(cell(), {text_at(record, 8, record.at(6))});
            case number:
                return m_grid.fill(cell(), m_styles.number(record.at(4), std::bit_cast<double>(record.at(6, 8))));
            case short_number:
            case short_numbers:
                for (std::size_t i = 0; 10 + 6 * i <= record.bytes.size(); ++i) {
                    m_grid.fill({cell().row, cell().column + i},
                                m_styles.number(record.at(4 + 6 * i), short_number_value(record.at(6 + 6 * i, 4))));
                }
                break;
            case truth_or_error:
                return m_grid.fill(cell(), truth_or_error_value(record.at(6, 1), record.at(7, 1) != 0));
            case formula:
                m_formula = cell();
                return m_grid.fill(m_formula, result_of(record));
            case formula_text:
                return m_grid.fill(m_formula, {text_at(record, 2, record.at(0))});
            case row:
                return m_grid.hide_rows(record.at(0) + 1, (record.at(12) & 0x20U) != 0 ? 1 : 0);
            case merged_cells:
                for (std::size_t at = 2; at + 8 <= record.bytes.size(); at += 8) {
                    m_grid.merge_corners({record.at(at) + 1, record.at(at + 4)},
                                         {record.at(at + 2) + 1, record.at(at + 6)});
                }
                break;
            default:
                break;
        }
    }

    /// Empty if the result is text, which the next record holds.
    [[nodiscard]] CellValue result_of(const Record& record) const {
        // Programs that cannot calculate store 0 and ask for a calculation, or store empty text with no other sign.
        const bool asks_to_calculate = (record.at(14) & 3U) != 0;
        if (record.at(12) != 0xFFFF) {
            const auto value = std::bit_cast<double>(record.at(6, 8));
            return value == 0 && asks_to_calculate ? CellValue{std::string{unstored_result}}
                                                   : m_styles.number(record.at(4), value);
        }
        const std::uint64_t kind = record.at(6, 1);
        if (kind == 1 || kind == 2) {
            return truth_or_error_value(record.at(8, 1), kind == 2);
        }
        return {std::string{kind == 3 && !m_was_calculated ? unstored_result : ""}};
    }

    Source m_source;
    std::string m_stream;
    Grid m_grid;
    CellStyles m_styles;
    std::vector<Record> m_sheets;
    bool m_is_biff8{};
    bool m_was_calculated{};
    std::uint64_t m_code_page{1252};
    CellRange m_formula;
};

}  // namespace

std::vector<Worksheet> read_xls(const Source& source) {
    try {
        const CompoundFile file{source.bytes};
        if (!file.has("workbook") && !file.has("book")) {
            throw unread_kind(source.name, file.has("encryptedpackage") ? "a workbook with a password"
                                           : file.has("worddocument")   ? "a Word document"
                                                                        : "an Office file that holds no workbook");
        }
        std::vector<Worksheet> sheets = XlsReader{source, file, file.has("workbook") ? "workbook" : "book"}.read();
        if (!sheets.empty()) {
            return sheets;
        }
    } catch (const std::out_of_range&) {
        throw damaged(source);
    }
    throw damaged(source);
}

}  // namespace scenario::table
