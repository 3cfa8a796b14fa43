#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>

#include <cstdint>
#include <functional>
#include <string>

#include "formats/io/gdal/gdal.hpp"

namespace scenario {

/// Decodes a PNG, JPEG or TIFF a strip at a time. Palettes, greys and 16 bits come out as 8-bit colour, and what is
/// transparent as white.
class PictureReader {
public:
    using TakeRow = std::function<void(const std::uint8_t* red, const std::uint8_t* green, const std::uint8_t* blue)>;

    /// Reads the header. Throws Error for what is no such picture, or has over 1,000 million pixels.
    /// `source` must outlive this.
    PictureReader(const Source& source, Reporter& reporter);

    [[nodiscard]] int width() const;
    [[nodiscard]] int height() const;

    /// Hands over each row, from the top. Throws Error if the picture is damaged.
    void read(const TakeRow& take);

private:
    Location m_where;
    std::string m_format;
    Reporter& m_reporter;
    MemoryFile m_file;
    Dataset m_dataset;
};

}  // namespace scenario
