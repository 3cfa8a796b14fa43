#pragma once

#include <array>
#include <vector>

#include "libscenario/town/evacuation/setting.hpp"

namespace scenario::evacuation {

/// A stretch where a footway that is mapped as a road of its own runs beside a carriageway. People can step across.
struct Pavement {
    Index footway{};
    Index carriageway{};
    double gap{};                  ///< The mean metres between their edges; below 0 if they overlap.
    double length{};               ///< In metres.
    std::array<Point, 4> between;  ///< The ground from one axis to the other.
};

/// A footway is a walkable road under 3 m wide that is no dead end. Its carriageway is a wider walkable road on the
/// same level, within 20 degrees of parallel and 5 m of its edge, with no building between them. They are in order of
/// footway.
[[nodiscard]] std::vector<Pavement> find_pavements(const Setting& setting);

}  // namespace scenario::evacuation
