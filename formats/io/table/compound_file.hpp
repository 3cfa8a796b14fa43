#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

// The container of .xls files, and of any Office file with a password: Microsoft's [MS-CFB].

namespace scenario::table {

[[nodiscard]] bool is_compound_file(std::string_view bytes);

/// A little-endian number of `size` bytes. This and CompoundFile throw std::out_of_range where a file is damaged.
[[nodiscard]] std::uint64_t unsigned_at(std::string_view bytes, std::size_t offset, std::size_t size);

class CompoundFile {
public:
    /// `bytes` must outlive it.
    explicit CompoundFile(std::string_view bytes);

    /// By its name in lower case.
    [[nodiscard]] bool has(const std::string& stream) const { return m_entries.contains(stream); }
    [[nodiscard]] std::string read(const std::string& stream) const;
    /// The whole file, with other bytes of the same length in a stream that has been read.
    [[nodiscard]] std::string with(const std::string& stream, std::string_view content) const;

private:
    /// Bytes in sectors of one size, with a table that gives each sector's successor.
    struct Sectors {
        std::string_view bytes;
        std::size_t size{};
        std::string_view successors;

        [[nodiscard]] std::string_view at(std::uint64_t sector) const { return bytes.substr(sector * size, size); }
        [[nodiscard]] std::string chain(std::uint64_t first) const;
        /// All the sectors, with `content` along a chain.
        [[nodiscard]] std::string with(std::uint64_t first, std::string_view content) const;
    };
    struct Entry {
        std::uint64_t first{};
        std::uint64_t size{};
    };

    std::string_view m_header;
    std::string m_successors;
    Sectors m_sectors;
    std::map<std::string, Entry> m_entries;
    Entry m_root;
};

}  // namespace scenario::table
