#pragma once

#include <scenario/layout.hpp>

#include "formats/io/gdal/picture.hpp"

namespace scenario {

inline constexpr Colour floor_colour{255, 242, 204};

/// Where a layout lies in a picture.
struct View {
    Point origin;    ///< The layout's point at the picture's top left corner.
    double zoom{1};  ///< Picture pixels to a layout pixel.

    [[nodiscard]] Point operator()(Point point) const { return (point - origin) * zoom; }
};

/// Colours the pixels that the outline encloses or passes through.
void fill_polygon(Picture& picture, const Polygon& outline, Colour colour, const View& view = {});

/// Draws the floor, holes (white), objects, items and gates in their own flat colours, as layoutgen reads them.
void draw_layout(Picture& picture, const Layout& layout, const View& view = {});

}  // namespace scenario
