#include "libscenario/pedestrian/recognition/pixels.hpp"

#include <scenario/diagnostic.hpp>

#include <fmt/core.h>

#include <cstring>

namespace scenario::recognition {
namespace {

constexpr std::size_t most_stretches = 200'000'000;

/// Zero if the nine levels from here on are equal.
std::uint64_t changes_in_nine(const std::uint8_t* levels) {
    std::uint64_t these{};
    std::uint64_t next{};
    std::memcpy(&these, levels, sizeof these);
    std::memcpy(&next, levels + 1, sizeof next);
    return these ^ next;
}

}  // namespace

void Pixels::add_row(const std::uint8_t* red, const std::uint8_t* green, const std::uint8_t* blue) {
    const int chunks = (m_width + chunk - 1) / chunk;
    m_new_row.assign(chunks + 1, 0);
    for (int index = 0; index < chunks; ++index) {
        m_new_row[index] = m_new_row.size();
        const int last = std::min(m_width, (index + 1) * chunk) - 1;
        for (int x = index * chunk; x <= last; ++x) {
            while (x + 8 <= last &&
                   (changes_in_nine(red + x) | changes_in_nine(green + x) | changes_in_nine(blue + x)) == 0) {
                x += 8;
            }
            while (x < last && red[x] == red[x + 1] && green[x] == green[x + 1] && blue[x] == blue[x + 1]) {
                ++x;
            }
            m_new_row.push_back(static_cast<std::uint32_t>(x % chunk) << 24U | red[x] << 16U | green[x] << 8U |
                                blue[x]);
        }
    }
    m_new_row[chunks] = m_new_row.size();
    m_words += m_new_row.size() - chunks - 1;
    if (m_words > most_stretches) {
        throw Error{fmt::format("the picture's colour changes from one pixel to the next over {} million times, "
                                "which is the limit",
                                most_stretches / 1'000'000),
                    "use a drawing in flat colours, or scale this picture down"};
    }
    m_rows.push_back(m_new_row);
}

}  // namespace scenario::recognition
