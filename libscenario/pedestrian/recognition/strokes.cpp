#include <algorithm>

#include "libscenario/pedestrian/recognition/segmentation.hpp"

namespace scenario::recognition {
namespace {

/// How badly a stroke drawn in `ink` explains what is seen: smoothing thins its luma, and JPEG its chroma far more.
double misfit(Tone seen, Tone ink, Tone background) {
    const double full = ink.luma - background.luma;
    // A pale ink at half strength looks like too many other things.
    const double least_cover = std::abs(full) > 100 ? 0.5 : 0.8;
    // Scaling a picture with a sharp filter overshoots.
    const double most_cover = std::abs(full) > 100 ? 1.2 : 1.0;
    const double cover = full == 0 ? 1 : std::clamp((seen.luma - background.luma) / full, least_cover, most_cover);
    const Point chroma = ink.chroma - background.chroma;
    const Segment diluted{background.chroma + chroma * (0.4 * cover), background.chroma + chroma * cover};
    const Tone expected{background.luma + cover * full, nearest_point(diluted, seen.chroma)};
    return std::sqrt(unlikeness(seen, expected, 1)) / (4 + 0.05 * std::abs(full)) + std::abs(1 - cover);
}

Label ink_of(Colour seen, Tone background, const Palette& palette) {
    Label best = palette.stray(seen);
    double least = 1;
    for (std::size_t index = 0; index < palette.size(); ++index) {
        const auto label = static_cast<Label>(index);
        if (const double off = misfit(tone_of(seen), palette.tone(label), background); off < least) {
            least = off;
            best = label;
        }
    }
    return best;
}

}  // namespace

std::vector<Run> label_stroke(const PixelRegion& stroke, const Runs& solid, const Pixels& pixels,
                              const Palette& palette) {
    const std::vector<Neighbour> around = neighbours_of(stroke, solid, 3);
    const Label behind = around.empty() ? palette.paper() : around.front().label;
    const Tone background = palette.tone(behind);
    const std::vector<Colour> sample = sample_colours(stroke, pixels);
    const Colour peak = peak_colour(sample, background);
    const double contrast = unlikeness(tone_of(peak), background);

    constexpr double ripple_contrast = 40 * 40;
    const bool ripple = stroke.area < speck_area && contrast < ripple_contrast;
    // A crisp stroke in a listed colour is not left for this stage, so this one is in some other.
    const bool crisp = stroke.area >= speck_area && all_alike(sample);
    const Label ink = ripple ? behind : crisp ? palette.stray(peak) : ink_of(peak, background, palette);

    constexpr double least_cover = 0.35;
    std::vector<Run> labelled;
    for (const Run run : stroke.runs.all()) {
        pixels.each_stretch(run.y, run.begin, run.end, [&](int begin, int end, Colour colour) {
            const bool covered = unlikeness(tone_of(colour), background) >= least_cover * least_cover * contrast;
            append(labelled, {run.y, begin, end, covered ? ink : behind});
        });
    }
    return labelled;
}

}  // namespace scenario::recognition
