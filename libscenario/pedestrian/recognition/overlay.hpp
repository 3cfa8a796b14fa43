#pragma once

#include <scenario/layout.hpp>

#include <cstdint>
#include <span>

#include "libscenario/pedestrian/recognition/pixels.hpp"

namespace scenario::recognition {

/// A picture of over 25 million pixels is drawn this many times smaller.
[[nodiscard]] int overlay_reduction(const Pixels& pixels);

/// Draws the layout's outlines, names and gate IDs, `reduction` times smaller, over `pixels` faded if there are any.
void draw_overlay(std::span<std::uint8_t> rgb, ImageSize size, double reduction, const Layout& layout,
                  const Pixels* pixels);

}  // namespace scenario::recognition
