#pragma once

#include <scenario/layout.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <ostream>
#include <span>
#include <vector>

namespace scenario {

inline constexpr Colour white{255, 255, 255};

/// Pixels in rows from the top.
class Picture {
public:
    /// A palette picture takes a byte a pixel, not three, and holds at most 256 colours.
    enum class Storage { rgb, palette };

    Picture(int width, int height, Colour background = white, Storage storage = Storage::rgb);

    [[nodiscard]] int width() const { return m_width; }
    [[nodiscard]] int height() const { return m_height; }
    [[nodiscard]] Colour at(int x, int y) const;

    /// What lies outside the picture is left out, here and in fill_row().
    void set(int x, int y, Colour colour) { fill_row(y, x, x + 1, colour); }
    /// The columns [begin, end) of row `y`.
    void fill_row(int y, int begin, int end, Colour colour);

    /// Empty for an RGB picture.
    [[nodiscard]] const std::vector<Colour>& palette() const { return m_palette; }
    /// Red, green and blue for each pixel, or its place in the palette.
    [[nodiscard]] std::span<const std::uint8_t> bytes() const { return m_bytes; }
    [[nodiscard]] std::span<std::uint8_t> bytes() { return m_bytes; }

private:
    int m_width;
    int m_height;
    std::vector<Colour> m_palette;
    std::vector<std::uint8_t> m_bytes;
};

enum class PictureFormat { png, jpeg, tiff };

/// JPEG or TIFF if the extension says so, and otherwise PNG.
[[nodiscard]] PictureFormat picture_format_of(const std::filesystem::path& path);

void write_picture(std::ostream& out, const Picture& picture, PictureFormat format = PictureFormat::png);

}  // namespace scenario
