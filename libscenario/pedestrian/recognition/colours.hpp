#pragma once

#include <scenario/layout.hpp>

#include <vector>

#include "libscenario/pedestrian/recognition/pixels.hpp"

namespace scenario::recognition {

/// The colours that fill squares of 2 `reach` + 1 pixels, commonest first. Blends along edges are not among them.
[[nodiscard]] std::vector<Colour> flat_colours(const Pixels& pixels, int reach);

/// The picture's main colours. There is always one.
[[nodiscard]] std::vector<Colour> visible_colours(const Pixels& pixels);

struct MainColour {
    Colour colour;
    double share{};  ///< Of all pixels, each counted for the main colour that it is nearest.
};

/// The visible_colours() with their shares, the largest first.
[[nodiscard]] std::vector<MainColour> main_colours(const Pixels& pixels);

}  // namespace scenario::recognition
