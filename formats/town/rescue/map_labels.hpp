#pragma once

#include <scenario/geometry.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

// The words on a map. Points are pixels of the picture.

namespace scenario {

struct MapLabel {
    std::string text;
    Point at;                    ///< It goes beside this point, unless it has streets.
    std::vector<Segment> along;  ///< It follows the first of these lines where there is room.
};

/// At a size of 14 pixels. An estimate, since the reader's program chooses the font.
[[nodiscard]] double text_width(std::string_view text);

/// SVG of the labels, at a font size. One is left out if it finds no room in `frame` beside those before it.
[[nodiscard]] std::string placed_labels(std::span<const MapLabel> labels, const Box& frame, double size);

}  // namespace scenario
