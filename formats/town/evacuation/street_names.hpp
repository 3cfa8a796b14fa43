#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/town/evacuation/study.hpp"

namespace scenario::evacuation {

/// What a page calls a road. All the roads of one name are one street.
struct StreetName {
    /// A `side` is an unnamed road along or across a named one, such as its pavement.
    enum class Kind : std::uint8_t { named, side, entrance, other };

    Kind kind{Kind::other};
    std::string name;    ///< Such as `Entrance of Town Hall, Main Street`.
    std::string street;  ///< The name of the nearest street. Empty if no road that it leads to has one.
};

/// For each of the town's roads, which the study must list.
[[nodiscard]] std::vector<StreetName> street_names(const Town& town, const EvacuationStudy& study);

}  // namespace scenario::evacuation
