#include "tools/simview/playback/spool.hpp"

#include <scenario/diagnostic.hpp>

#include <fmt/core.h>
#include <unistd.h>
#include <zstd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <new>

namespace scenario::view {
namespace {

/// Not /tmp, which is often memory.
std::string spool_folder() {
    const char* folder = std::getenv("TMPDIR");
    return folder != nullptr && *folder != '\0' ? folder : "/var/tmp";
}

Error spool_error(const std::string& folder) {
    return Error{fmt::format("cannot keep the frames in {}: {}", folder, std::strerror(errno)),
                 "set TMPDIR to a folder with room for them"};
}

}  // namespace

Spool::Spool() : m_folder{spool_folder()}, m_compressor{ZSTD_createCCtx(), ZSTD_freeCCtx} {
    std::string path = m_folder + "/simview-XXXXXX";
    m_descriptor = mkstemp(path.data());
    if (m_descriptor < 0) {
        throw spool_error(m_folder);
    }
    unlink(path.c_str());
}

Spool::~Spool() {
    close(m_descriptor);
}

Spool::Block Spool::append(std::string_view bytes) {
    std::string stored(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size =
        ZSTD_compressCCtx(m_compressor.get(), stored.data(), stored.size(), bytes.data(), bytes.size(), 1);
    if (ZSTD_isError(size) != 0) {
        throw std::bad_alloc{};
    }
    for (std::size_t done = 0; done < size;) {
        const auto count = pwrite(m_descriptor, stored.data() + done, size - done, static_cast<off_t>(m_size + done));
        if (count < 0) {
            throw spool_error(m_folder);
        }
        done += static_cast<std::size_t>(count);
    }
    const Block block{m_size, static_cast<std::uint32_t>(size), static_cast<std::uint32_t>(bytes.size())};
    m_size += size;
    return block;
}

std::string Spool::read(const Block& block) const {
    std::string stored(block.stored_bytes, '\0');
    std::string bytes(block.bytes, '\0');
    if (pread(m_descriptor, stored.data(), stored.size(), static_cast<off_t>(block.offset)) != std::ssize(stored) ||
        ZSTD_decompress(bytes.data(), bytes.size(), stored.data(), stored.size()) != bytes.size()) {
        throw Error{fmt::format("cannot read the frames back from {}", m_folder)};
    }
    return bytes;
}

}  // namespace scenario::view
