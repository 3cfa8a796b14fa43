#include "formats/io/table/workbook.hpp"

#include "formats/io/table/archive.hpp"
#include "formats/io/table/grid.hpp"

namespace scenario::tabular {
namespace {

constexpr std::string_view zip_signature = "PK\x03\x04";
constexpr std::string_view old_excel_signature = "\xD0\xCF\x11\xE0";

}  // namespace

bool is_workbook(const Source& source) {
    return source.bytes.starts_with(zip_signature) || source.bytes.starts_with(old_excel_signature);
}

std::vector<Worksheet> read_workbook(const Source& source) {
    if (source.bytes.starts_with(old_excel_signature)) {
        throw Error{Location{source.name}, "this workbook is in the old .xls format, or has a password",
                    "save it as .xlsx or CSV, with no password"};
    }
    Archive archive{source};
    std::vector<Worksheet> sheets = archive.has("content.xml") ? read_ods(archive) : read_xlsx(archive);
    if (sheets.empty()) {
        throw archive.damaged();
    }
    return sheets;
}

}  // namespace scenario::tabular
