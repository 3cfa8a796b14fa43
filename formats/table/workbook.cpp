#include "formats/table/workbook.hpp"

#include <cpl_minixml.h>
#include <cpl_vsi.h>
#include <fmt/core.h>
#include <ogrsf_frmts.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <memory>

#include "formats/gdal/gdal.hpp"
#include "formats/text/numbers.hpp"
#include "libscenario/core/words.hpp"

namespace scenario {
namespace {

constexpr std::string_view zip_signature = "PK\x03\x04";
constexpr std::string_view old_excel_signature = "\xD0\xCF\x11\xE0";
constexpr std::size_t unpacked_limit_bytes = std::size_t{1} << 30U;

Error damaged_workbook(const Source& source) {
    return Error{Location{source.name}, "this is not a whole .xlsx or .ods workbook",
                 "save it again, or save it as CSV"};
}

bool shows_hours(std::string_view format_code) {
    bool quoted = false;
    for (std::size_t at = 0; at < format_code.size(); ++at) {
        const char letter = format_code[at];
        quoted = quoted != (letter == '"');
        if (letter == '\\') {
            ++at;
        } else if (!quoted && letter == '[' && format_code.find_first_of("hH", at) != at + 1) {
            at = std::min(format_code.find(']', at), format_code.size());
        } else if (!quoted && (letter == 'h' || letter == 'H')) {
            return true;
        }
    }
    return false;
}

/// GDAL keeps only the part of a value that it takes the cell's format to show: it drops the time of `d/m/yy h:mm`,
/// and the days of `[hh]:mm`. So every format with hours becomes a whole date and time.
std::string with_whole_times(const std::string& styles) {
    const CPLXMLTreeCloser tree{CPLParseXMLString(styles.c_str())};
    if (!tree) {
        return styles;
    }
    CPLStripXMLNamespace(tree.get(), nullptr, TRUE);
    const auto children = [&](const char* path) {
        const CPLXMLNode* parent = CPLGetXMLNode(tree.get(), path);
        return parent != nullptr ? parent->psChild : nullptr;
    };
    for (CPLXMLNode* format = children("=styleSheet.numFmts"); format != nullptr; format = format->psNext) {
        if (shows_hours(CPLGetXMLValue(format, "formatCode", ""))) {
            CPLSetXMLValue(format, "#formatCode", "yyyy-mm-dd hh:mm:ss");
        }
    }
    for (CPLXMLNode* style = children("=styleSheet.cellXfs"); style != nullptr; style = style->psNext) {
        const auto built_in = parse_integer(CPLGetXMLValue(style, "numFmtId", "")).value_or(0);
        if ((built_in >= 18 && built_in <= 21) || built_in == 46) {
            CPLSetXMLValue(style, "#numFmtId", "22");
        }
    }
    const std::unique_ptr<char, void (*)(void*)> text{CPLSerializeXMLTree(tree.get()), VSIFree};
    return text.get();
}

/// Copies an .xlsx file with its styles mended. False if it is not one.
bool copy_xlsx(const Source& source, const MemoryFile& original, const MemoryFile& copy) {
    const std::string archive = "/vsizip/" + original.path();
    const CPLStringList members{VSIReadDirRecursive(archive.c_str())};
    std::size_t total_bytes = 0;
    for (int index = 0; index < members.size(); ++index) {
        VSIStatBufL status{};
        total_bytes += VSIStatL((archive + "/" + members[index]).c_str(), &status) == 0 ? status.st_size : 0;
        if (total_bytes > unpacked_limit_bytes) {
            throw Error{Location{source.name}, "the workbook passes the limit of 1 GiB unpacked", "save it as CSV"};
        }
    }
    if (members.FindString("xl/workbook.xml") < 0) {
        return false;
    }
    const std::unique_ptr<void, CPLErr (*)(void*)> zip{CPLCreateZip(copy.path().c_str(), nullptr), CPLCloseZip};
    CPLStringList stored;
    stored.SetNameValue("COMPRESSED", "NO");
    for (int index = 0; index < members.size(); ++index) {
        const std::string name = members[index];
        if (!name.ends_with(".xml") && !name.ends_with(".rels")) {
            continue;
        }
        GByte* bytes{};
        vsi_l_offset size{};
        if (VSIIngestFile(nullptr, fmt::format("{}/{}", archive, name).c_str(), &bytes, &size, unpacked_limit_bytes) ==
            FALSE) {
            throw damaged_workbook(source);
        }
        std::string text{reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)};
        VSIFree(bytes);
        if (name == "xl/styles.xml") {
            text = with_whole_times(text);
        }
        CPLCreateFileInZip(zip.get(), name.c_str(), stored.List());
        CPLWriteFileInZip(zip.get(), text.data(), static_cast<int>(text.size()));
        CPLCloseFileInZip(zip.get());
    }
    return true;
}

std::string hours_text(double seconds) {
    const long long whole = std::llround(seconds);
    return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

/// Respells GDAL's forms of a time. A time without a date is one within days of a spreadsheet's day 0, 1899-12-30.
std::string cell_text(const char* value) {
    const std::string_view text{value};
    if (text.size() < 8 || text.size() > 30 || (!text.starts_with("PT") && text[4] != '/' && text[4] != '-')) {
        return value;
    }
    int year{};
    int month{};
    int day{};
    int hours{};
    int minutes{};
    double seconds{};
    int end{};
    // NOLINTBEGIN(bugprone-unchecked-string-to-number-conversion): the widths rule out overflow.
    if (std::sscanf(value, "PT%6dH%2dM%9lfS%n", &hours, &minutes, &seconds, &end) == 3 &&
        text.size() == std::size_t(end)) {
        return hours_text(hours * 3600.0 + minutes * 60 + seconds);
    }
    if (std::sscanf(value, "%4d%*[/-]%2d%*[/-]%2d%*[ T]%2d:%2d:%9lf%n", &year, &month, &day, &hours, &minutes, &seconds,
                    &end) != 6 ||
        text.size() != std::size_t(end)) {
        return value;
    }
    // NOLINTEND(bugprone-unchecked-string-to-number-conversion)
    using namespace std::chrono;
    const auto date = std::chrono::year{year} / month / day;
    if (!date.ok()) {
        return value;
    }
    const sys_seconds moment =
        sys_days{date} + std::chrono::seconds{std::llround(hours * 3600.0 + minutes * 60 + seconds)};
    if (const auto span = moment - sys_days{1899y / December / 30}; span >= 0s && year < 1903) {
        return hours_text(static_cast<double>(span.count()));
    }
    const year_month_day rounded{floor<days>(moment)};
    return fmt::format("{}-{:02}-{:02} {:0>8}", int{rounded.year()}, unsigned{rounded.month()}, unsigned{rounded.day()},
                       hours_text(static_cast<double>((moment - floor<days>(moment)).count())));
}

Cells cells_of(OGRLayer& layer) {
    Cells cells;
    for (const auto& feature : layer) {
        for (int field = 0; field < feature->GetFieldCount(); ++field) {
            cells.add(cell_text(feature->GetFieldAsString(field)));
        }
        cells.end_row(static_cast<std::size_t>(feature->GetFID()));
    }
    return cells;
}

OGRLayer& named_sheet(GDALDataset& book, const std::string& sheet, const Source& source) {
    std::vector<std::string> names;
    for (OGRLayer* layer : book.GetLayers()) {
        if (lower_case(trim(layer->GetName())) == lower_case(trim(sheet))) {
            return *layer;
        }
        names.push_back(in_quotes(layer->GetName()));
    }
    if (const auto number = parse_integer(sheet); number && *number >= 1 && *number <= book.GetLayerCount()) {
        return *book.GetLayer(static_cast<int>(*number - 1));
    }
    throw Error{Location{source.name}, fmt::format("the workbook has no sheet {}", in_quotes(sheet)),
                "--sheet takes " + listed(names, 20, "or")};
}

}  // namespace

bool is_workbook(const Source& source) {
    return source.bytes.starts_with(zip_signature) || source.bytes.starts_with(old_excel_signature);
}

Worksheet read_workbook(const Source& source, const std::string& sheet, const std::vector<std::string>& known) {
    if (source.bytes.starts_with(old_excel_signature)) {
        throw Error{Location{source.name}, "this workbook is in the old .xls format, or has a password",
                    "save it as .xlsx or CSV, with no password"};
    }
    const MemoryFile original{"book.ods", source.bytes};
    const MemoryFile copy{"book.xlsx"};
    const bool xlsx = copy_xlsx(source, original, copy);
    const CPLConfigOptionSetter settings[]{{"OGR_XLSX_HEADERS", "DISABLE", false},
                                           {"OGR_XLSX_FIELD_TYPES", "STRING", false},
                                           {"OGR_ODS_HEADERS", "DISABLE", false},
                                           {"OGR_ODS_FIELD_TYPES", "STRING", false}};
    const Dataset book = open_dataset((xlsx ? copy : original).path(), DatasetKind::vector, {xlsx ? "XLSX" : "ODS"});
    if (!book || book->GetLayerCount() == 0) {
        throw damaged_workbook(source);
    }
    Cells best;
    std::string name;
    std::size_t matches = 0;
    bool has_rival = false;
    for (int index = 0; index < (sheet.empty() ? book->GetLayerCount() : 1); ++index) {
        OGRLayer& layer = sheet.empty() ? *book->GetLayer(index) : named_sheet(*book, sheet, source);
        Cells cells = cells_of(layer);
        const std::size_t found = guess_header(cells, known).matches;
        has_rival = found == matches ? best.rows() > 0 && cells.rows() > 0 : has_rival && found < matches;
        if (found > matches || best.rows() == 0) {
            best = std::move(cells);
            name = layer.GetName();
            matches = found;
        }
    }
    check_gdal({source.name}, "the workbook is damaged");
    return {Table{source.name, std::move(best), known}, std::move(name), has_rival};
}

}  // namespace scenario
