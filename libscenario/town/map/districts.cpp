#include "libscenario/town/map/districts.hpp"

#include <algorithm>

namespace scenario {

Districts::Districts(const Town& town)
    : names{town.details.districts()}, of_building(town.buildings.size()), of_road(town.roads.size()) {
    const auto number = [&](std::string_view name) {
        const auto found = name.empty() ? names.end() : std::lower_bound(names.begin(), names.end(), name);
        return static_cast<std::uint32_t>(found - names.begin());
    };
    for (std::size_t i = 0; i < of_building.size(); ++i) {
        of_building[i] = number(town.details.building_district(i));
    }
    for (std::size_t i = 0; i < of_road.size(); ++i) {
        of_road[i] = number(town.details.road_district(i));
    }
    names.emplace_back();
}

void Districts::require() const {
    if (!exist()) {
        throw Error{"there are no districts to give figures for",
                    "add them to the map with mapconv --districts, or give the buildings' table a column district"};
    }
}

}  // namespace scenario
