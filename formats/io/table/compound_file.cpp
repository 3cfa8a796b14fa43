#include "formats/io/table/compound_file.hpp"

#include <stdexcept>

#include "libscenario/base/core/words.hpp"

namespace scenario::table {
namespace {

/// Higher numbers mark the end of a chain, or a sector that is not in use.
constexpr std::uint64_t last_sector = 0xFFFFFFFA;

void require_whole(bool holds) {
    if (!holds) {
        throw std::out_of_range{"a compound file is damaged"};
    }
}

}  // namespace

bool is_compound_file(std::string_view bytes) {
    return bytes.starts_with("\xD0\xCF\x11\xE0");
}

std::uint64_t unsigned_at(std::string_view bytes, std::size_t offset, std::size_t size) {
    std::uint64_t value = 0;
    while (size-- > 0) {
        value = value << 8U | static_cast<std::uint8_t>(bytes.at(offset + size));
    }
    return value;
}

std::string CompoundFile::Sectors::chain(std::uint64_t first) const {
    std::string joined;
    for (std::uint64_t sector = first; sector <= last_sector; sector = unsigned_at(successors, 4 * sector, 4)) {
        require_whole(!at(sector).empty() && joined.size() < bytes.size());
        joined += at(sector);
    }
    return joined;
}

std::string CompoundFile::Sectors::with(std::uint64_t first, std::string_view content) const {
    std::string changed{bytes};
    for (std::uint64_t sector = first; !content.empty(); sector = unsigned_at(successors, 4 * sector, 4)) {
        const std::string_view part = content.substr(0, size);
        changed.replace(sector * size, part.size(), part);
        content.remove_prefix(part.size());
    }
    return changed;
}

CompoundFile::CompoundFile(std::string_view bytes) : m_header{bytes.substr(0, 512)} {
    const std::uint64_t shift = unsigned_at(m_header, 30, 2);
    require_whole(shift == 9 || shift == 12);
    m_sectors = {bytes.substr(std::size_t{1} << shift), std::size_t{1} << shift};

    // The header lists the first sectors of the table of successors, and a chain of sectors lists the rest.
    std::string listed{m_header.substr(76)};
    for (std::uint64_t sector = unsigned_at(m_header, 68, 4); sector <= last_sector;
         sector = unsigned_at(m_sectors.at(sector), m_sectors.size - 4, 4)) {
        require_whole(listed.size() < bytes.size());
        listed += m_sectors.at(sector).substr(0, m_sectors.size - 4);
    }
    for (std::uint64_t i = 0; i < unsigned_at(m_header, 44, 4); ++i) {
        require_whole(m_successors.size() < bytes.size());
        m_successors += m_sectors.at(unsigned_at(listed, 4 * i, 4));
    }
    m_sectors.successors = m_successors;

    constexpr std::size_t entry_size = 128;
    const std::string directory = m_sectors.chain(unsigned_at(m_header, 48, 4));
    for (std::size_t at = 0; at + entry_size <= directory.size(); at += entry_size) {
        std::string name =
            lower_case(directory.substr(at, std::min<std::size_t>(unsigned_at(directory, at + 64, 2), 64)));
        std::erase(name, '\0');
        const Entry entry{unsigned_at(directory, at + 116, 4), unsigned_at(directory, at + 120, 4)};
        m_root = at == 0 ? entry : m_root;
        m_entries.try_emplace(name, entry);
    }
}

std::string CompoundFile::read(const std::string& stream) const {
    const Entry& entry = m_entries.at(stream);
    std::string bytes;
    if (entry.size >= unsigned_at(m_header, 56, 4)) {
        bytes = m_sectors.chain(entry.first);
    } else {
        // Short streams share the root's, in sectors of 64 bytes.
        const std::string shared = m_sectors.chain(m_root.first);
        const std::string successors = m_sectors.chain(unsigned_at(m_header, 60, 4));
        bytes = Sectors{shared, 64, successors}.chain(entry.first);
    }
    require_whole(bytes.size() >= entry.size);
    bytes.resize(entry.size);
    return bytes;
}

std::string CompoundFile::with(const std::string& stream, std::string_view content) const {
    const Entry& entry = m_entries.at(stream);
    std::string header{m_header};
    header.resize(m_sectors.size);
    if (entry.size >= unsigned_at(m_header, 56, 4)) {
        return header + m_sectors.with(entry.first, content);
    }
    const std::string shared = m_sectors.chain(m_root.first);
    const std::string successors = m_sectors.chain(unsigned_at(m_header, 60, 4));
    return header + m_sectors.with(m_root.first, Sectors{shared, 64, successors}.with(entry.first, content));
}

}  // namespace scenario::table
