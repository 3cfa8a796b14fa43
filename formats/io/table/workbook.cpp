#include "formats/io/table/workbook.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "formats/io/table/compound_file.hpp"
#include "formats/io/table/grid.hpp"
#include "formats/io/table/parts.hpp"
#include "formats/io/text/archive.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::table {
namespace {

using namespace std::string_view_literals;

/// A sign by which a kind of file is known, and that kind.
using Sign = std::pair<std::string_view, const char*>;

constexpr const char* locked = "a workbook with a password";

/// How files begin.
constexpr std::array<Sign, 11> starts{{{"%PDF-", "a PDF document"},
                                       {"PAR1\x15", "a Parquet file"},
                                       {"SQLite format 3", "an SQLite database or a GeoPackage"},
                                       {"\x09\x00\x04\x00"sv, "a workbook of Excel 2"},
                                       {"\x09\x02\x06\x00"sv, "a workbook of Excel 3"},
                                       {"\x09\x04\x06\x00"sv, "a workbook of Excel 4"},
                                       {"{\\rtf", "an RTF document"},
                                       {"{\"", "a JSON file"},
                                       {"{\n", "a JSON file"},
                                       {"ID;PWXL", "a SYLK file"},
                                       {"MIME-Version:", "a web page (MHTML)"}}};

/// What markup has near its start, in lower case. Many sites offer a web page under a name that ends in .xls.
constexpr std::array<Sign, 8> markups{{{"<workbook", "an XML Spreadsheet 2003"},
                                       {"<ss:workbook", "an XML Spreadsheet 2003"},
                                       {"<office:document", "a flat OpenDocument file (.fods)"},
                                       {"<html", "a web page (HTML)"},
                                       {"<table", "a web page (HTML)"},
                                       {"<meta ", "a web page (HTML)"},
                                       {"<style", "a web page (HTML)"},
                                       {"<?xml", "an XML file"}}};

/// The parts of zip files.
constexpr std::array<Sign, 4> other_parts{{{"xl/workbook.bin", "a binary workbook (.xlsb)"},
                                           {"Index/Document.iwa", "a document of Apple's Numbers"},
                                           {"word/document.xml", "a Word document"},
                                           {"encrypted-package", locked}}};

template <typename Signs, typename Test>
const char* kind_by(const Signs& signs, const Test& is_there) {
    const auto found = std::ranges::find_if(signs, is_there, &Sign::first);
    return found != signs.end() ? found->second : nullptr;
}

const char* other_kind(std::string_view bytes) {
    if (const char* kind = kind_by(starts, [&](std::string_view start) { return bytes.starts_with(start); })) {
        return kind;
    }
    if (is_packed(bytes) && !is_zip(bytes)) {
        return "a compressed file";
    }
    std::string head = lower_case(bytes.substr(0, 4096));
    std::erase(head, '\0');  // Of UTF-16.
    head.erase(0, head.find_first_not_of(" \t\r\n\xEF\xBB\xBF\xFE\xFF"));
    return head.starts_with('<')
               ? kind_by(markups, [&](std::string_view tag) { return head.find(tag) != std::string::npos; })
               : nullptr;
}

const char* other_kind(const Parts& parts) {
    if (parts.bytes("META-INF/manifest.xml").find("encryption-data") != std::string_view::npos) {
        return locked;
    }
    if (parts.bytes("mimetype").ends_with("opendocument.text")) {
        return "a text document (.odt)";
    }
    const char* kind = kind_by(other_parts, [&](std::string_view part) { return parts.has(part); });
    const bool has_book = parts.has("content.xml") || parts.has("_rels/.rels") || parts.has("xl/workbook.xml");
    return kind != nullptr || has_book ? kind : "a zip archive that holds no workbook";
}

}  // namespace

Error unread_kind(const std::string& file, std::string_view kind) {
    const bool is_archive = kind.find("compressed") != std::string::npos || kind.find("archive") != std::string::npos;
    return Error{Location{file}, fmt::format("this is {}, which is not read as a table", kind),
                 is_archive
                     ? "unpack it, and give the table as .xlsx or CSV"
                     : fmt::format("save the table as .xlsx or CSV{}", kind == locked ? ", with no password" : "")};
}

bool is_workbook(const Source& source) {
    return is_zip(source.bytes) || is_compound_file(source.bytes) || other_kind(source.bytes) != nullptr;
}

std::vector<Worksheet> read_workbook(const Source& source) {
    if (const char* kind = other_kind(source.bytes)) {
        throw unread_kind(source.name, kind);
    }
    if (is_compound_file(source.bytes)) {
        return read_xls(source);
    }
    Parts parts{source};
    if (const char* kind = other_kind(parts)) {
        throw unread_kind(source.name, kind);
    }
    std::vector<Worksheet> sheets = parts.has("content.xml") ? read_ods(parts) : read_xlsx(parts);
    if (sheets.empty()) {
        throw parts.damaged();
    }
    return sheets;
}

}  // namespace scenario::table
