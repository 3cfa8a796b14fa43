#pragma once

#include <vector>

#include "libscenario/pedestrian/recognition/palette.hpp"
#include "libscenario/pedestrian/recognition/pixels.hpp"
#include "libscenario/pedestrian/recognition/runs.hpp"

// Gives every pixel the label of the colour that it was drawn in. The nearest colour is not enough: blends along an
// edge, and JPEG's ripples and smears beside it, are often nearest some third colour. So the areas that cannot be
// mistaken are found first, and the pixels left over are explained by the areas around them.

namespace scenario::recognition {

/// Fewer pixels than this are never a shape.
inline constexpr double speck_area = 12;

/// The areas at least 3 pixels wide whose colour is borne out by their pixels and by their surroundings.
[[nodiscard]] Runs solid_areas(const Pixels& pixels, const Palette& palette);

/// Each pixel is in one of the two.
struct Segmentation {
    Runs cores;    ///< Solid areas and thin strokes.
    Runs fringes;  ///< Doubtful pixels along edges. They round a shape out, but never join two shapes.
};

/// Throws Error if too much of the picture is outside solid areas for it to be a drawing.
[[nodiscard]] Segmentation segment(const Pixels& pixels, const Palette& palette);

/// The label for each pixel of a thin stroke: that of the colour it was drawn in, or of its background.
[[nodiscard]] std::vector<Run> label_stroke(const PixelRegion& stroke, const Runs& solid, const Pixels& pixels,
                                            const Palette& palette);

struct Neighbour {
    Label label{};
    double share{};
};

/// The other labels that `runs` have within `reach` of a region, commonest first.
[[nodiscard]] std::vector<Neighbour> neighbours_of(const PixelRegion& region, const Runs& runs, int reach);

[[nodiscard]] std::vector<Colour> sample_colours(const PixelRegion& region, const Pixels& pixels);

/// The median of each channel.
[[nodiscard]] Colour median_of(std::vector<Colour> colours);

/// The colour along a stroke's middle, where it stands out most from the background.
[[nodiscard]] Colour peak_colour(std::vector<Colour> sample, Tone background);

[[nodiscard]] bool all_alike(const std::vector<Colour>& colours);

}  // namespace scenario::recognition
