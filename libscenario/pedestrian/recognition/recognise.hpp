#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/layout.hpp>

#include <optional>

#include "libscenario/pedestrian/layout/legend.hpp"
#include "libscenario/pedestrian/recognition/pixels.hpp"

namespace scenario::recognition {

struct RecognitionOptions {
    bool needs_gates{true};
    bool walls{};  ///< Dark lines are walls, and the floor is what they enclose. Otherwise the floor is what is dark.
    std::optional<double> metres_per_pixel;
};

/// The layout that a picture shows, with its gates numbered and its planes paired. It warns of each legend entry that
/// matches nothing, and throws Error for a picture with no building. Messages are placed at `where`.
[[nodiscard]] Layout recognise(const Pixels& pixels, const layout::Legend& legend, const RecognitionOptions& options,
                               const Location& where, Reporter& reporter);

}  // namespace scenario::recognition
