#pragma once

#include <scenario/layout.hpp>

#include <cstdint>
#include <span>

#include "libscenario/recognition/pixels.hpp"

namespace scenario {

/// That of the picture, or a whole fraction of it for a picture of over 25 million pixels.
[[nodiscard]] ImageSize overlay_size(const Pixels& pixels);

/// Draws the picture faded, and over it the layout's outlines, names and gate IDs. `rgb` has the overlay_size().
void draw_overlay(std::span<std::uint8_t> rgb, const Pixels& pixels, const Layout& layout);

}  // namespace scenario
