#pragma once

#include <scenario/formats/source.hpp>
#include <scenario/geometry.hpp>

#include <string>
#include <vector>

namespace scenario::quake {

/// The field PGA of a ShakeMap. Places are longitude and latitude.
struct ShakeMapGrid {
    Point north_west;  ///< The first node.
    Point spacing;     ///< To the east and to the south.
    std::size_t columns{};
    std::string unit;           ///< As the file states it.
    std::vector<float> values;  ///< Row by row. NaN where there is none.
};

/// Reads grid.xml of ShakeMap 3.5 or 4. Throws Error if it has no PGA, or its nodes are not those that it announces.
[[nodiscard]] ShakeMapGrid read_shakemap_grid(const Source& source);

}  // namespace scenario::quake
