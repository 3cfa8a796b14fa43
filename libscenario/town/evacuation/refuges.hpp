#pragma once

#include <scenario/town.hpp>

#include <algorithm>
#include <string_view>
#include <vector>

namespace scenario {

inline constexpr std::string_view refuge_goal = "refuge";
/// The item layer that shows the refuges, whose IDs tell which scenario a layout was made for.
inline constexpr std::string_view refuge_layer = "refuges";

/// In order, each once.
[[nodiscard]] inline std::vector<PlaceId> refuges_of(const Scenario& scenario) {
    std::vector<PlaceId> ids;
    for (const auto& fixture : scenario.fixtures) {
        if (fixture.kind == Fixture::Kind::refuge) {
            ids.push_back(fixture.place);
        }
    }
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
}

}  // namespace scenario
