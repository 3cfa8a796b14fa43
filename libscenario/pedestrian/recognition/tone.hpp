#pragma once

#include <scenario/layout.hpp>

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace scenario::recognition {

/// A colour as JPEG holds it. JPEG keeps luma sharp and smears chroma over several pixels, so the two are judged apart.
struct Tone {
    double luma{};
    Point chroma;  ///< Cb and Cr, about zero.
};

[[nodiscard]] inline Tone tone_of(Colour colour) {
    const double luma = (299 * colour.red + 587 * colour.green + 114 * colour.blue) / 1000.0;
    return {luma, {0.564 * (colour.blue - luma), 0.713 * (colour.red - luma)}};
}

/// The square of how unlike two tones are, with chroma at half weight unless told otherwise.
[[nodiscard]] inline double unlikeness(Tone a, Tone b, double chroma_weight = 0.5) {
    const Point chroma = (a.chroma - b.chroma) * chroma_weight;
    return (a.luma - b.luma) * (a.luma - b.luma) + dot(chroma, chroma);
}

/// How far a tone is from the nearest mixture of two others, as the root of unlikeness().
[[nodiscard]] inline double distance_from_blends(Tone tone, Tone a, Tone b) {
    const double whole = unlikeness(a, b);
    const double share =
        whole > 0 ? std::clamp((unlikeness(tone, a) - unlikeness(tone, b) + whole) / (2 * whole), 0.0, 1.0) : 0;
    return std::sqrt(unlikeness(tone, {a.luma + share * (b.luma - a.luma), a.chroma + (b.chroma - a.chroma) * share}));
}

/// The largest difference in red, green or blue.
[[nodiscard]] inline int levels_apart(Colour a, Colour b) {
    return std::max({std::abs(a.red - b.red), std::abs(a.green - b.green), std::abs(a.blue - b.blue)});
}

/// How far rounding in a JPEG moves the colour of a flat area.
inline constexpr int rounding_levels = 4;

/// Anything lighter is the paper, and not part of a building.
inline constexpr double paper_luma = 250;

}  // namespace scenario::recognition
