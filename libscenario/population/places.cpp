#include "libscenario/population/places.hpp"

#include <algorithm>

namespace scenario {

PlaceChooser::PlaceChooser(const Town& town, PlaceKind kind, const std::vector<std::size_t>& members) : m_kind{kind} {
    const auto area = [&](std::size_t i) {
        return kind == PlaceKind::building ? town.buildings[i].floor_area : town.roads[i].surface;
    };
    const bool has_area = std::ranges::any_of(members, [&](std::size_t i) { return area(i) > 0; });
    std::vector<double> weights;
    for (const std::size_t i : members) {
        if (area(i) > 0 || !has_area) {
            m_places.push_back(kind == PlaceKind::building ? Place{town.buildings[i].id}
                                                           : Place{town.roads[i].id, town.roads[i].length});
            weights.push_back(has_area ? area(i) : 1);
        }
    }
    m_weights = decltype(m_weights){weights.begin(), weights.end()};
}

PlaceChooser PlaceChooser::whole_map(const Town& town, PlaceKind kind, std::optional<Material> material) {
    std::vector<std::size_t> members;
    for (std::size_t i = 0; i < (kind == PlaceKind::building ? town.buildings.size() : town.roads.size()); ++i) {
        if (!material || town.buildings[i].material == *material) {
            members.push_back(i);
        }
    }
    return {town, kind, members};
}

PlaceChooser PlaceChooser::named(const Town& town, const TownIndex& index, const AllocationRule& rule) {
    std::vector<std::size_t> members;
    for (const PlaceId id : rule.ids) {
        if (const auto found = rule.place == PlaceKind::building ? index.building(id) : index.road(id)) {
            members.push_back(*found);
        }
    }
    std::ranges::sort(members);
    members.erase(std::unique(members.begin(), members.end()), members.end());
    return {town, rule.place, members};
}

void PlaceChooser::place(std::span<Civilian> civilians, Random& random) const {
    for (Civilian& civilian : civilians) {
        const Place& chosen = m_places[m_weights(random)];
        civilian.place = chosen.id;
        civilian.indoors = m_kind == PlaceKind::building;
        civilian.offset = civilian.indoors ? 0 : random.between(0, chosen.length);
    }
}

}  // namespace scenario
