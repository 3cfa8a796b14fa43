#include <scenario/diagnostic.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "libscenario/base/core/parallel.hpp"
#include "libscenario/pedestrian/recognition/opening.hpp"
#include "libscenario/pedestrian/recognition/segmentation.hpp"

namespace scenario::recognition {
namespace {

enum class Role {
    core,
    likely,  ///< Fringe with the luma of its label.
    fringe,
    stroke,
};

struct Reading {
    Role role{};
    Label label{};
};

/// The solid colours in and around one block of pixels.
struct Surroundings {
    int top{-1};
    std::vector<std::pair<Label, Tone>> colours;
    double darkest{};
    double lightest{};
    Box chroma;
};

/// Explains the pixels outside the solid areas, row by row.
class EdgeReader {
public:
    EdgeReader(const Pixels& pixels, const Palette& palette, const Runs& solid)
        : m_palette{palette}, m_solid{solid}, m_blocks(pixels.width() / block + 1) {}

    Reading read(Pixel pixel, Colour colour) {
        const Surroundings& around = surroundings(pixel);
        if (around.colours.empty()) {
            return {Role::stroke};
        }
        const Tone tone = tone_of(colour);
        const auto [best, best_tone] = likeliest(tone, around);
        const Label nearest = m_palette.nearest(colour);
        const double beyond = std::max(around.darkest - tone.luma, tone.luma - around.lightest);
        if (m_palette.colour(nearest) == colour && (nearest == best || is_no_blend(tone, beyond, around))) {
            return {Role::core, nearest};
        }
        // Ripples grow with the contrast of the edge that causes them.
        const double contrast = around.lightest - around.darkest;
        if (nearest == m_palette.paper() && around.colours.size() > 1 && contrast < pale_contrast && beyond > 5) {
            return {Role::fringe, nearest};  // A seam of paper between two pale areas.
        }
        if (beyond > least_stroke_contrast + 0.2 * contrast) {
            return {Role::stroke};
        }
        if (around.lightest - tone.luma > unmistakable_contrast &&
            around.lightest - best_tone.luma > unmistakable_contrast) {
            return touches(pixel, best) ? Reading{Role::core, best} : Reading{Role::stroke};
        }
        return {std::abs(tone.luma - best_tone.luma) < 8 ? Role::likely : Role::fringe, best};
    }

private:
    static constexpr int block = 8;
    static constexpr int reach = 6;
    static constexpr double least_stroke_contrast = 11;
    /// Up to this, an edge's ripples do not reach white.
    static constexpr double pale_contrast = 45;
    /// No ripple is this much darker than its surroundings.
    static constexpr double unmistakable_contrast = 70;

    /// The nearest of the colours around, mostly by luma; but of the two that it is a mixture of, if it clearly is one.
    static std::pair<Label, Tone> likeliest(Tone tone, const Surroundings& around) {
        const auto apart = [&](const auto& entry) { return unlikeness(entry.second, tone, 0.3); };
        auto best = std::ranges::min(around.colours, {}, apart);
        double least = std::min(1.0, std::sqrt(unlikeness(best.second, tone)) / 4);
        for (std::size_t i = 0; i < around.colours.size() && around.colours.size() > 2; ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                const double off = distance_from_blends(tone, around.colours[i].second, around.colours[j].second);
                if (off < least) {
                    least = off;
                    best = std::ranges::min(around.colours[i], around.colours[j], {}, apart);
                }
            }
        }
        return best;
    }

    static bool is_no_blend(Tone tone, double luma_beyond, const Surroundings& around) {
        const Point below = around.chroma.min - tone.chroma;
        const Point above = tone.chroma - around.chroma.max;
        return std::max({luma_beyond, below.x, below.y, above.x, above.y}) > 3;
    }

    [[nodiscard]] bool touches(Pixel pixel, Label label) const {
        for (int y = pixel.y - 2; y <= pixel.y + 2; ++y) {
            if (std::ranges::count(m_solid.crossing(y, pixel.x - 2, pixel.x + 3), label, &Run::label) > 0) {
                return true;
            }
        }
        return false;
    }

    const Surroundings& surroundings(Pixel pixel) {
        const int top = pixel.y - pixel.y % block;
        const int left = pixel.x - pixel.x % block;
        Surroundings& around = m_blocks[left / block];
        if (around.top == top) {
            return around;
        }
        around.colours.clear();
        around = {top, std::move(around.colours), 255, 0};
        // A solid area is 3 rows high, so every other row finds it.
        for (int y = top - reach; y <= top + block + reach; y += 2) {
            for (const Run run : m_solid.crossing(y, left - reach, left + block + reach)) {
                if (std::ranges::count(around.colours, run.label, &std::pair<Label, Tone>::first) == 0) {
                    const Tone tone = around.colours.emplace_back(run.label, m_palette.tone(run.label)).second;
                    around.darkest = std::min(around.darkest, tone.luma);
                    around.lightest = std::max(around.lightest, tone.luma);
                    around.chroma.include(tone.chroma);
                }
            }
        }
        return around;
    }

    const Palette& m_palette;
    const Runs& m_solid;
    std::vector<Surroundings> m_blocks;
};

void refuse_if_busy(const Pixels& pixels, const Runs& solid) {
    constexpr double most_edge_pixels = 20e6;
    double edge_pixels = pixels.area();
    for (const Run run : solid.all()) {
        edge_pixels -= run.end - run.begin;
    }
    if (edge_pixels > most_edge_pixels) {
        throw Error{
            fmt::format(
                "{:.0f} million pixels of the picture are edges, thin lines or noise, and the limit is {:.0f} million",
                std::ceil(edge_pixels / 1e6), most_edge_pixels / 1e6),
            "use a drawing in flat colours, or scale this picture down"};
    }
}

/// Runs for each Role.
using Readings = std::array<std::vector<Run>, 4>;

Readings read_band(const Pixels& pixels, const Palette& palette, const Runs& solid, int top, int bottom) {
    EdgeReader reader{pixels, palette, solid};
    Readings readings;
    std::vector<Run> gaps;
    for (int y = top; y < bottom; ++y) {
        append_outside(gaps, {y, 0, pixels.width()}, solid);
    }
    for (const Run gap : gaps) {
        pixels.each_stretch(gap.y, gap.begin, gap.end, [&](int begin, int end, Colour colour) {
            for (int x = begin; x < end; ++x) {
                const Reading reading = reader.read({x, gap.y}, colour);
                append(readings[static_cast<std::size_t>(reading.role)], {gap.y, x, x + 1, reading.label});
            }
        });
    }
    return readings;
}

/// Likely fringe that is solid in itself, or together with a core, is no longer in doubt. This mends the narrow pale
/// shapes that JPEG's chroma has broken up.
Segmentation promote_solid_fringes(std::vector<Run> cores, const std::vector<Run>& likely, std::vector<Run> doubtful,
                                   const Pixels& pixels) {
    std::vector<Run> both = cores;
    both.insert(both.end(), likely.begin(), likely.end());
    const Runs labelled{std::move(both)};
    const Runs solid = opened(pixels.height(), [&](int y) {
        const auto row = labelled.crossing(y, 0, pixels.width());
        return std::vector<Run>{row.begin(), row.end()};
    });
    cores.insert(cores.end(), solid.all().begin(), solid.all().end());
    for (const Run run : likely) {
        append_outside(doubtful, run, solid);
    }
    return {Runs{std::move(cores)}, Runs{std::move(doubtful)}};
}

}  // namespace

Segmentation segment(const Pixels& pixels, const Palette& palette) {
    const Runs solid = solid_areas(pixels, palette);
    refuse_if_busy(pixels, solid);
    std::vector<Readings> bands(pixels.height() / band_rows + 1);
    parallel_for(pixels.height(), band_rows, [&](std::size_t top, std::size_t bottom) {
        bands[top / band_rows] = read_band(pixels, palette, solid, static_cast<int>(top), static_cast<int>(bottom));
    });
    const auto gather = [&](Role role) {
        std::vector<Run> runs;
        for (Readings& band : bands) {
            const std::vector<Run> part = std::move(band[static_cast<std::size_t>(role)]);
            runs.insert(runs.end(), part.begin(), part.end());
        }
        return runs;
    };
    std::vector<Run> cores = gather(Role::core);
    cores.insert(cores.end(), solid.all().begin(), solid.all().end());
    for (const PixelRegion& stroke : regions_of(Runs{gather(Role::stroke)})) {
        const std::vector<Run> labelled = label_stroke(stroke, solid, pixels, palette);
        cores.insert(cores.end(), labelled.begin(), labelled.end());
    }
    return promote_solid_fringes(std::move(cores), gather(Role::likely), gather(Role::fringe), pixels);
}

}  // namespace scenario::recognition
