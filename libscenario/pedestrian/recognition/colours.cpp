#include "libscenario/pedestrian/recognition/colours.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <unordered_map>

#include "libscenario/pedestrian/recognition/palette.hpp"
#include "libscenario/pedestrian/recognition/tone.hpp"

namespace scenario::recognition {
namespace {

/// The sampled squares of one colour.
struct Tally {
    Colour colour;
    int calm{};   ///< Squares with no edge in them, though there may be noise.
    int exact{};  ///< Those of them without noise.
};

/// Judges a square by nine of its pixels.
Tally tally_square(const Pixels& pixels, int x, int y, int reach) {
    constexpr int noise_levels = 20;
    const Colour middle = pixels.at(x, y);
    std::array<int, 3> sum{4, 4, 4};
    int spread = 0;
    for (int i = 0; i < 9 && spread <= noise_levels; ++i) {
        const Colour colour = pixels.at(x + (i % 3 - 1) * reach, y + (i / 3 - 1) * reach);
        spread = std::max(spread, levels_apart(colour, middle));
        sum = {sum[0] + colour.red, sum[1] + colour.green, sum[2] + colour.blue};
    }
    const auto mean = [&](int channel) { return static_cast<std::uint8_t>(sum[channel] / 9); };
    return {{mean(0), mean(1), mean(2)}, spread <= noise_levels ? 1 : 0, spread == 0 ? 1 : 0};
}

/// Commonest first.
std::vector<Tally> tally_squares(const Pixels& pixels, int reach) {
    constexpr double most_squares = 200'000;
    // An odd stride meets JPEG's blocks at every offset.
    const int stride = static_cast<int>(std::max(2.0, std::sqrt(pixels.area() / most_squares))) | 1;
    std::unordered_map<std::uint32_t, std::size_t> places;
    std::vector<Tally> tallies;
    for (int y = reach; y + reach < pixels.height(); y += stride) {
        for (int x = reach; x + reach < pixels.width(); x += stride) {
            if (const Tally square = tally_square(pixels, x, y, reach); square.calm > 0) {
                const auto [place, fresh] = places.try_emplace(colour_bits(square.colour), tallies.size());
                Tally& tally = fresh ? tallies.emplace_back(Tally{square.colour}) : tallies[place->second];
                tally.calm += square.calm;
                tally.exact += square.exact;
            }
        }
    }
    std::ranges::stable_sort(tallies, std::greater{}, &Tally::calm);
    return tallies;
}

/// Adds each tally to a commoner one that it is only noise of.
std::vector<Tally> gather_noise(const std::vector<Tally>& tallies) {
    constexpr std::size_t most_groups = 1000;
    std::vector<Tally> groups;
    for (const Tally& tally : tallies) {
        const bool flat = 2 * tally.exact > tally.calm;
        const auto group = std::ranges::find_if(groups, [&](const Tally& commoner) {
            return levels_apart(commoner.colour, tally.colour) <= (flat ? 1 : 3) * rounding_levels;
        });
        if (group != groups.end()) {
            group->calm += tally.calm;
            group->exact += tally.exact;
        } else if (groups.size() < most_groups) {
            groups.push_back(tally);
        }
    }
    return groups;
}

}  // namespace

std::vector<Colour> flat_colours(const Pixels& pixels, int reach) {
    constexpr std::size_t most_colours = 250;
    // Noisy squares also lie beside a JPEG's edges, so it takes many of them to prove a colour.
    constexpr double least_noisy_share = 0.05;
    const std::vector<Tally> groups = gather_noise(tally_squares(pixels, reach));
    double dark_squares = 0;
    for (const Tally& group : groups) {
        dark_squares += tone_of(group.colour).luma < paper_luma ? group.calm : 0;
    }
    std::vector<Colour> colours;
    for (const Tally& group : groups) {
        const bool proved = group.exact >= std::max(2, group.calm / 4) || group.calm > least_noisy_share * dark_squares;
        if (proved && colours.size() < most_colours) {
            colours.push_back(group.colour);
        }
    }
    return colours;
}

std::vector<Colour> visible_colours(const Pixels& pixels) {
    constexpr int reach = 2;
    constexpr int least_squares = 8;
    constexpr int beyond_noise_levels = 60;
    constexpr std::size_t most_colours = 300;
    std::vector<Colour> colours = flat_colours(pixels, reach);
    // A JPEG's small shapes have only noisy squares, but a colour far from all others is no noise of theirs.
    for (const Tally& group : gather_noise(tally_squares(pixels, reach))) {
        const auto is_near = [&](Colour known) { return levels_apart(known, group.colour) <= beyond_noise_levels; };
        if (group.calm >= least_squares && colours.size() < most_colours && std::ranges::none_of(colours, is_near)) {
            colours.push_back(group.colour);
        }
    }
    if (colours.empty()) {
        colours.push_back(pixels.at(0, 0));
    }
    return colours;
}

std::vector<MainColour> main_colours(const Pixels& pixels) {
    const std::vector<Colour> colours = visible_colours(pixels);
    const NearestColour nearest{colours};
    std::vector<double> counts(colours.size());
    for (int y = 0; y < pixels.height(); ++y) {
        pixels.each_stretch(y, 0, pixels.width(),
                            [&](int begin, int end, Colour colour) { counts[nearest(colour)] += end - begin; });
    }
    std::vector<MainColour> found;
    found.reserve(colours.size());
    for (std::size_t i = 0; i < colours.size(); ++i) {
        found.push_back({colours[i], counts[i] / pixels.area()});
    }
    std::ranges::stable_sort(found, std::greater{}, &MainColour::share);
    return found;
}

}  // namespace scenario::recognition
