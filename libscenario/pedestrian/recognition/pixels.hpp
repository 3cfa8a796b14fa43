#pragma once

#include <scenario/layout.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace scenario::recognition {

/// A whole picture without loss, kept as stretches of one colour: a drawing takes a small part of its decoded size.
class Pixels {
public:
    explicit Pixels(int width) : m_width{width} {}

    /// Adds a row at the bottom. Throws Error once the picture has proved too busy to be a drawing.
    void add_row(const std::uint8_t* red, const std::uint8_t* green, const std::uint8_t* blue);

    [[nodiscard]] int width() const { return m_width; }
    [[nodiscard]] int height() const { return static_cast<int>(m_rows.size()); }
    [[nodiscard]] double area() const { return static_cast<double>(width()) * height(); }
    [[nodiscard]] Colour at(int x, int y) const { return colour_of(*find(x, y)); }

    /// Calls `visit(begin, end, colour)` for the stretches that make up the columns [begin, end) of a row.
    template <typename Visit>
    void each_stretch(int y, int begin, int end, const Visit& visit) const {
        for (const std::uint32_t* word = begin < end ? find(begin, y) : nullptr; begin < end; ++word) {
            const int stop = std::min(end, begin - begin % chunk + static_cast<int>(*word >> 24U) + 1);
            visit(begin, stop, colour_of(*word));
            begin = stop;
        }
    }

private:
    static constexpr int chunk = 256;

    static Colour colour_of(std::uint32_t word) {
        return {static_cast<std::uint8_t>(word >> 16U), static_cast<std::uint8_t>(word >> 8U),
                static_cast<std::uint8_t>(word)};
    }

    [[nodiscard]] const std::uint32_t* find(int x, int y) const {
        const std::uint32_t* row = m_rows[y].data();
        return std::lower_bound(row + row[x / chunk], row + row[x / chunk + 1],
                                static_cast<std::uint32_t>(x % chunk) << 24U);
    }

    int m_width;
    /// A row starts with where each chunk's words begin, and where the last ends. A word is a stretch's last column
    /// within its chunk, then its red, green and blue.
    std::vector<std::vector<std::uint32_t>> m_rows;
    std::vector<std::uint32_t> m_new_row;
    std::size_t m_words{};
};

}  // namespace scenario::recognition
