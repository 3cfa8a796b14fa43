#include "formats/io/table/parts.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "formats/io/text/archive.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::table {
namespace {

std::string part_key(std::string_view part) {
    std::string name = "/";
    for (std::size_t at = 0; at < part.size(); ++at) {
        unsigned char byte = part[at];
        const std::string_view code = part.substr(at + 1, 2);
        if (byte == '%' && code.size() == 2 && std::from_chars(code.begin(), code.end(), byte, 16).ptr == code.end()) {
            at += 2;
        }
        name += byte == '\\' ? '/' : static_cast<char>(byte);
    }
    return lower_case(std::filesystem::path{name}.lexically_normal().relative_path().string());
}

}  // namespace

Parts::Parts(const Source& source) : m_file{source.name} {
    for (Source& part : unpack(source, "save the table as CSV")) {
        std::string key = part_key(part.name);
        part.name = m_file + "/" + printable(part.name);
        m_parts.emplace(std::move(key), std::move(part));
    }
}

bool Parts::has(std::string_view part) const {
    return m_parts.contains(part_key(part));
}

std::string_view Parts::bytes(std::string_view part) const {
    const auto found = m_parts.find(part_key(part));
    return found != m_parts.end() ? found->second.bytes : std::string_view{};
}

void Parts::read(std::string_view part, const XmlHandlers& handlers) {
    const auto found = m_parts.extract(part_key(part));
    if (!found) {
        throw damaged();
    }
    read_xml(found.mapped(), {}, handlers);
}

Error Parts::damaged() const {
    return Error{Location{m_file}, "this is not a whole .xlsx or .ods workbook",
                 "save it again as one of those, or as CSV"};
}

}  // namespace scenario::table
