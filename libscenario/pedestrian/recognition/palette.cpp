#include "libscenario/pedestrian/recognition/palette.hpp"

#include <algorithm>
#include <limits>

#include "libscenario/pedestrian/recognition/colours.hpp"

namespace scenario::recognition {
namespace {

/// A stray label has this bit, and five bits each of red, green and blue.
constexpr unsigned stray_bit = 1U << 15U;

std::vector<Colour> with_flat_colours(std::vector<Colour> colours, const Pixels& pixels, std::optional<Colour> ink) {
    // Smaller squares would find the colours that JPEG smears along edges.
    constexpr int reach = 6;
    colours.push_back({255, 255, 255});
    std::vector<Colour> others = flat_colours(pixels, reach);
    if (ink) {
        others.push_back(*ink);
    }
    for (const Colour found : others) {
        if (std::ranges::none_of(colours,
                                 [&](Colour known) { return levels_apart(known, found) <= rounding_levels; })) {
            colours.push_back(found);
        }
    }
    return colours;
}

}  // namespace

NearestColour::NearestColour(const std::vector<Colour>& colours) : m_answers(std::size_t{1} << slot_bits) {
    for (const Colour colour : colours) {
        m_by_luma.emplace_back(tone_of(colour), m_by_luma.size());
    }
    std::ranges::stable_sort(m_by_luma, {}, [](const auto& entry) { return entry.first.luma; });
}

Label NearestColour::search(Tone tone) const {
    double least = std::numeric_limits<double>::infinity();
    Label best{};
    const auto scan = [&](auto entry, const auto& end) {
        for (; entry != end && (entry->first.luma - tone.luma) * (entry->first.luma - tone.luma) < least; ++entry) {
            if (const double apart = unlikeness(entry->first, tone); apart < least) {
                least = apart;
                best = entry->second;
            }
        }
    };
    const auto middle =
        std::ranges::partition_point(m_by_luma, [&](const auto& entry) { return entry.first.luma < tone.luma; });
    scan(middle, m_by_luma.end());
    scan(std::make_reverse_iterator(middle), m_by_luma.rend());
    return best;
}

Palette::Palette(const std::vector<Colour>& legend, const Pixels& pixels, std::optional<Colour> ink)
    : m_colours{with_flat_colours(legend, pixels, ink)},
      m_paper{static_cast<Label>(legend.size())},
      m_nearest{m_colours} {}

Colour Palette::colour(Label label) const {
    if (label < m_colours.size()) {
        return m_colours[label];
    }
    // The lower middle of a step keeps the lightest step darker than paper.
    const auto level = [&](unsigned shift) { return static_cast<std::uint8_t>((label >> shift & 31U) * 8 + 1); };
    return {level(10), level(5), level(0)};
}

Label Palette::stray(Colour colour) const {
    if (tone_of(colour).luma >= paper_luma) {
        return m_paper;
    }
    return static_cast<Label>(stray_bit | (colour.red / 8U) << 10U | (colour.green / 8U) << 5U | colour.blue / 8U);
}

}  // namespace scenario::recognition
