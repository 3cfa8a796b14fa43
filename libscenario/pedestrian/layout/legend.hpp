#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/layout.hpp>

#include <optional>
#include <string>
#include <vector>

namespace scenario::layout {

/// What one colour of a picture stands for. A size is the area in pixels of a shape's smallest rotated rectangle.
struct LegendEntry {
    Colour colour;
    std::string name;
    bool fill{true};
    std::optional<double> min_size;  ///< In place of the legend's own bound, as is max_size.
    std::optional<double> max_size;
    Location where;  ///< Empty for an entry of the default legend.
};

struct Legend {
    std::vector<LegendEntry> objects;
    std::vector<LegendEntry> items;
    std::vector<LegendEntry> goals;  ///< The entrance and the exit. Like gates, they are known by colour alone.
    LegendEntry gates;
    /// Shares of the picture's area: items_eps < items <= objects_eps < objects.
    double objects_eps{};
    double items_eps{};
};

/// The colours of airport-ai's drawing of Luton.
[[nodiscard]] Legend default_legend();

/// A layer with no shapes yet.
[[nodiscard]] Layer layer_for(const LegendEntry& entry);

}  // namespace scenario::layout
