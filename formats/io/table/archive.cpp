#include "formats/io/table/archive.hpp"

#include <unzip.h>

#include <algorithm>
#include <array>

#include "libscenario/base/core/words.hpp"

namespace scenario::tabular {
namespace {

unzFile as_zip(void* handle) {
    return static_cast<unzFile>(handle);
}

}  // namespace

Archive::Archive(const Source& source) : m_source{source}, m_zip{nullptr, [](void* zip) { unzClose(as_zip(zip)); }} {
    // minizip reads from memory only through functions such as these.
    zlib_filefunc_def functions{};
    functions.opaque = this;
    functions.zopen_file = [](void* self, const char*, int) { return self; };
    functions.zread_file = [](void* self, void*, void* buffer, unsigned long size) -> unsigned long {
        auto& archive = *static_cast<Archive*>(self);
        const std::size_t count = archive.m_source.bytes.copy(static_cast<char*>(buffer), size, archive.m_position);
        archive.m_position += count;
        return count;
    };
    functions.ztell_file = [](void* self, void*) { return static_cast<long>(static_cast<Archive*>(self)->m_position); };
    functions.zseek_file = [](void* self, void*, unsigned long offset, int origin) -> long {
        auto& archive = *static_cast<Archive*>(self);
        const std::size_t size = archive.m_source.bytes.size();
        offset += origin == ZLIB_FILEFUNC_SEEK_END ? size : 0;
        offset += origin == ZLIB_FILEFUNC_SEEK_CUR ? archive.m_position : 0;
        archive.m_position = std::min<std::size_t>(offset, size);
        return offset <= size ? 0 : -1;
    };
    functions.zclose_file = functions.zerror_file = [](void*, void*) { return 0; };
    m_zip.reset(unzOpen2("workbook", &functions));
    if (!m_zip) {
        throw damaged();
    }
    // This refuses a workbook that is too large before any of it is unpacked.
    unzFile zip = as_zip(m_zip.get());
    for (int status = unzGoToFirstFile(zip); status == UNZ_OK; status = unzGoToNextFile(zip)) {
        unz_file_info64 info{};
        std::array<char, 256> name{};
        if (unzGetCurrentFileInfo64(zip, &info, name.data(), name.size() - 1, nullptr, 0, nullptr, 0) != UNZ_OK) {
            throw damaged();
        }
        spend(info.uncompressed_size);
        m_parts[lower_case(name.data())] = {unzGetOffset(zip), static_cast<std::size_t>(info.uncompressed_size)};
    }
    m_spent = 0;
}

bool Archive::has(const std::string& part) const {
    return m_parts.contains(lower_case(part));
}

void Archive::read(const std::string& part, const XmlHandlers& handlers) {
    unzFile zip = as_zip(m_zip.get());
    const auto found = m_parts.find(lower_case(part));
    if (found == m_parts.end() || unzSetOffset(zip, found->second.offset) != UNZ_OK) {
        throw damaged();
    }
    spend(found->second.size);
    Source xml{m_source.name + "/" + part, std::string(found->second.size, '\0')};
    if (unzOpenCurrentFile(zip) != UNZ_OK ||
        unzReadCurrentFile(zip, xml.bytes.data(), static_cast<unsigned>(xml.bytes.size())) != std::ssize(xml.bytes) ||
        unzCloseCurrentFile(zip) != UNZ_OK) {
        throw damaged();
    }
    read_xml(xml, {}, handlers);
}

void Archive::spend(std::size_t bytes) {
    constexpr std::size_t limit = std::size_t{1} << 30U;
    if (bytes > limit - m_spent) {
        throw Error{Location{m_source.name}, "the workbook passes the limit of 1 GiB unpacked", "save it as CSV"};
    }
    m_spent += bytes;
}

Error Archive::damaged() const {
    return Error{Location{m_source.name}, "this is not a whole .xlsx or .ods workbook",
                 "save it again as one of those with no password, or as CSV"};
}

}  // namespace scenario::tabular
