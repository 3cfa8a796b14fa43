#pragma once

#include <scenario/layout.hpp>

#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "libscenario/pedestrian/recognition/pixels.hpp"
#include "libscenario/pedestrian/recognition/runs.hpp"
#include "libscenario/pedestrian/recognition/tone.hpp"

namespace scenario::recognition {

[[nodiscard]] inline std::uint32_t colour_bits(Colour colour) {
    return static_cast<std::uint32_t>(colour.red) << 16U | colour.green << 8U | colour.blue;
}

/// Finds the nearest of some colours, and remembers its answers. Any thread may ask.
class NearestColour {
public:
    explicit NearestColour(const std::vector<Colour>& colours);

    [[nodiscard]] Label operator()(Colour colour) const {
        const std::uint64_t key = colour_bits(colour) + 1;
        auto& slot = m_answers[(key * 0x9E3779B97F4A7C15U) >> (64 - slot_bits)];
        std::uint64_t answer = slot.load(std::memory_order_relaxed);
        if (answer >> 16U != key) {
            answer = key << 16U | search(tone_of(colour));
            slot.store(answer, std::memory_order_relaxed);
        }
        return static_cast<Label>(answer);
    }

private:
    static constexpr unsigned slot_bits = 18;

    [[nodiscard]] Label search(Tone tone) const;

    std::vector<std::pair<Tone, Label>> m_by_luma;
    mutable std::vector<std::atomic<std::uint64_t>> m_answers;
};

/// The colours that pixels are sorted into. The legend's come first, in its order, then white, then the picture's
/// other flat colours. Labels beyond size() stand for stray colours, met too late to be listed.
class Palette {
public:
    /// `ink` is a colour to expect, though it may be drawn too thin to be found.
    Palette(const std::vector<Colour>& legend, const Pixels& pixels, std::optional<Colour> ink = std::nullopt);

    [[nodiscard]] std::size_t size() const { return m_colours.size(); }
    [[nodiscard]] Label paper() const { return m_paper; }
    [[nodiscard]] bool in_legend(Label label) const { return label < m_paper; }
    [[nodiscard]] Colour colour(Label label) const;
    [[nodiscard]] Tone tone(Label label) const { return tone_of(colour(label)); }
    /// Whether it can be part of a building.
    [[nodiscard]] bool dark(Label label) const { return tone(label).luma < paper_luma; }

    [[nodiscard]] Label nearest(Colour colour) const { return m_nearest(colour); }
    /// The label for a colour that is none of those listed.
    [[nodiscard]] Label stray(Colour colour) const;

private:
    std::vector<Colour> m_colours;
    Label m_paper;
    NearestColour m_nearest;
};

}  // namespace scenario::recognition
