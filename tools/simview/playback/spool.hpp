#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

struct ZSTD_CCtx_s;

namespace scenario::view {

/// Keeps blocks of bytes compressed in a nameless temporary file. One thread may append while others read.
class Spool {
public:
    struct Block {
        std::uint64_t offset{};
        std::uint32_t stored_bytes{};
        std::uint32_t bytes{};
    };

    Spool();
    ~Spool();
    Spool(const Spool&) = delete;
    Spool& operator=(const Spool&) = delete;

    /// Throws Error if the disk is full.
    [[nodiscard]] Block append(std::string_view bytes);
    [[nodiscard]] std::string read(const Block& block) const;
    [[nodiscard]] std::uint64_t stored_bytes() const { return m_size; }

private:
    std::string m_folder;
    int m_descriptor{};
    std::uint64_t m_size{};
    std::shared_ptr<ZSTD_CCtx_s> m_compressor;
};

}  // namespace scenario::view
