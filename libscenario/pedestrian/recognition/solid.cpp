#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

#include "libscenario/base/core/parallel.hpp"
#include "libscenario/pedestrian/recognition/opening.hpp"
#include "libscenario/pedestrian/recognition/segmentation.hpp"

namespace scenario::recognition {
namespace {

/// JPEG smears chroma within its blocks, and so over no more than this many pixels.
constexpr int smear_width = 8;

std::vector<Run> nearest_row(const Pixels& pixels, const Palette& palette, int y) {
    std::vector<Run> row;
    pixels.each_stretch(y, 0, pixels.width(), [&](int begin, int end, Colour colour) {
        append(row, {y, begin, end, palette.nearest(colour)});
    });
    return row;
}

class SolidJudge {
public:
    SolidJudge(const Pixels& pixels, const Palette& palette, Runs broad)
        : m_pixels{pixels}, m_palette{palette}, m_broad{std::move(broad)} {}

    /// The label that a region should have, or none if it is no area of its own.
    [[nodiscard]] std::optional<Label> verdict(const PixelRegion& region) const {
        const std::vector<Colour> sample = sample_colours(region, m_pixels);
        const Colour seen = median_of(sample);
        const bool matches = levels_apart(seen, m_palette.colour(region.label)) <= rounding_levels;
        const bool broad = region.thickness() >= smear_width;
        if (all_alike(sample) || (broad && matches)) {
            return matches ? region.label : m_palette.stray(seen);
        }
        if (region.area < speck_area) {
            return std::nullopt;
        }
        const std::vector<Neighbour> around = neighbours_of(region, m_broad, smear_width - 2);
        if (!broad && is_edge_effect(tone_of(seen), m_palette.tone(region.label), around)) {
            return std::nullopt;
        }
        const Tone outside = m_palette.tone(around.empty() ? m_palette.paper() : around.front().label);
        if (matches || is_diluted(tone_of(seen), region, outside) || is_blurred(sample, region.label, outside)) {
            return region.label;
        }
        return region.thickness() > 4 ? std::optional{m_palette.stray(seen)} : std::nullopt;
    }

private:
    /// Whether a narrow region between two broad ones is the one with the other's chroma, or a blur of both.
    [[nodiscard]] bool is_edge_effect(Tone seen, Tone own, const std::vector<Neighbour>& around) const {
        if (around.size() < 2 || around[1].share < 0.05) {
            return false;
        }
        const bool smear = std::ranges::any_of(around, [&](const Neighbour& neighbour) {
            return neighbour.share > 0.15 &&
                   std::abs(seen.luma - m_palette.tone(neighbour.label).luma) < std::abs(seen.luma - own.luma) + 4;
        });
        const bool blur = around[1].share > 0.2 && distance_from_blends(seen, m_palette.tone(around[0].label),
                                                                        m_palette.tone(around[1].label)) < 3;
        return smear || blur;
    }

    /// Whether the region's colour is off by no more than its surroundings can have seeped into one so narrow.
    [[nodiscard]] bool is_diluted(Tone seen, const PixelRegion& region, Tone outside) const {
        const Tone own = m_palette.tone(region.label);
        const double narrowness = std::min(1.0, 3 / region.thickness());
        const Point seeped = own.chroma + (outside.chroma - own.chroma) * (0.6 * narrowness);
        const double chroma_off = distance(seen.chroma, nearest_point(Segment{own.chroma, seeped}, seen.chroma));
        return std::abs(seen.luma - own.luma) <= 3 + narrowness * (2 + 0.06 * std::abs(outside.luma - own.luma)) &&
               chroma_off <= 3 + narrowness * (5 + 0.06 * distance(outside.chroma, own.chroma));
    }

    /// Whether a region has its colour along its middle, and fades from there into its surroundings.
    [[nodiscard]] bool is_blurred(const std::vector<Colour>& sample, Label label, Tone outside) const {
        return levels_apart(peak_colour(sample, outside), m_palette.colour(label)) <= 3 * rounding_levels &&
               std::abs(m_palette.tone(label).luma - outside.luma) > 100 &&
               distance_from_blends(tone_of(median_of(sample)), m_palette.tone(label), outside) < 2;
    }

    const Pixels& m_pixels;
    const Palette& m_palette;
    Runs m_broad;
};

}  // namespace

std::vector<Neighbour> neighbours_of(const PixelRegion& region, const Runs& runs, int reach) {
    std::vector<Neighbour> neighbours;
    double total = 0;
    for (const Run run : within(runs, dilated(region.runs, reach))) {
        if (run.label != region.label) {
            const auto known = std::ranges::find(neighbours, run.label, &Neighbour::label);
            (known != neighbours.end() ? *known : neighbours.emplace_back(Neighbour{run.label})).share +=
                run.end - run.begin;
            total += run.end - run.begin;
        }
    }
    for (Neighbour& neighbour : neighbours) {
        neighbour.share /= total;
    }
    std::ranges::stable_sort(neighbours, std::greater{}, &Neighbour::share);
    return neighbours;
}

std::vector<Colour> sample_colours(const PixelRegion& region, const Pixels& pixels) {
    std::vector<Colour> colours;
    for (const Pixel pixel : sample_of(region, 200)) {
        colours.push_back(pixels.at(pixel.x, pixel.y));
    }
    return colours;
}

Colour median_of(std::vector<Colour> colours) {
    Colour median;
    const auto middle = colours.begin() + std::ssize(colours) / 2;
    for (const auto channel : {&Colour::red, &Colour::green, &Colour::blue}) {
        std::ranges::nth_element(colours, middle, {}, channel);
        median.*channel = (*middle).*channel;
    }
    return median;
}

Colour peak_colour(std::vector<Colour> sample, Tone background) {
    const auto contrast = [&](Colour colour) { return unlikeness(tone_of(colour), background); };
    std::ranges::stable_sort(sample, std::greater{}, contrast);
    sample.resize((sample.size() + 2) / 3);
    return median_of(std::move(sample));
}

bool all_alike(const std::vector<Colour>& colours) {
    return std::ranges::adjacent_find(colours, std::not_equal_to{}) == colours.end();
}

Runs solid_areas(const Pixels& pixels, const Palette& palette) {
    const std::vector<PixelRegion> regions =
        regions_of(opened(pixels.height(), [&](int y) { return nearest_row(pixels, palette, y); }));
    std::vector<Run> broad;
    for (const PixelRegion& region : regions) {
        if (region.thickness() >= smear_width / 2.0 && region.area > 3 * smear_width * smear_width) {
            broad.insert(broad.end(), region.runs.all().begin(), region.runs.all().end());
        }
    }
    const SolidJudge judge{pixels, palette, Runs{std::move(broad)}};
    std::vector<std::optional<Label>> verdicts(regions.size());
    parallel_for(regions.size(), 256, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            verdicts[i] = judge.verdict(regions[i]);
        }
    });
    std::vector<Run> solid;
    for (std::size_t i = 0; i < regions.size(); ++i) {
        for (const Run run : regions[i].runs.all()) {
            if (verdicts[i]) {
                solid.push_back({run.y, run.begin, run.end, *verdicts[i]});
            }
        }
    }
    return Runs{std::move(solid)};
}

}  // namespace scenario::recognition
