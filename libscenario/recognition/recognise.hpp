#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/layout.hpp>

#include "libscenario/layout/legend.hpp"
#include "libscenario/recognition/pixels.hpp"

namespace scenario {

enum class Gates { required, optional };

/// The layout that a picture shows, with its gates numbered and its planes paired. It warns of each legend entry that
/// matches nothing, and throws Error for a picture with no building. Messages are placed at `where`.
[[nodiscard]] Layout recognise(const Pixels& pixels, const Legend& legend, Gates gates, const Location& where,
                               Reporter& reporter);

}  // namespace scenario
