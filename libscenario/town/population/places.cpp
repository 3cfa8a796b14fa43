#include "libscenario/town/population/places.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libscenario/base/core/words.hpp"

namespace scenario::population {

bool PlaceFinder::is_open(PlaceKind kind, std::size_t place) const {
    return kind == PlaceKind::road ? m_details.is_walkable(place) && m_details.level(place) >= 0
                                   : m_details.use(place) != BuildingUse::none;
}

Places PlaceFinder::all_open(PlaceKind kind) const {
    Places places;
    for (std::size_t i = 0; i < (kind == PlaceKind::building ? m_town.buildings.size() : m_town.roads.size()); ++i) {
        if (is_open(kind, i)) {
            places.push_back(i);
        }
    }
    return places;
}

Places PlaceFinder::used_as(std::initializer_list<BuildingUse> uses) const {
    Places places = all_open(PlaceKind::building);
    std::erase_if(places, [&](std::size_t i) { return std::ranges::count(uses, m_details.use(i)) == 0; });
    return places;
}

Places PlaceFinder::of_class(const AllocationRule& rule) const {
    Places places = all_open(PlaceKind::building);
    std::erase_if(places, [&](std::size_t i) {
        return rule.material ? m_town.buildings[i].material != *rule.material
                             : !m_details.has_uses || to_string(m_details.use(i)) != rule.use;
    });
    return places;
}

Places PlaceFinder::named(const AllocationRule& rule, std::vector<std::string>& faults) {
    const bool wants_building = rule.place == PlaceKind::building;
    Places places;
    for (const PlaceId id : rule.ids) {
        if (const auto found = wants_building ? m_index.building(id) : m_index.road(id)) {
            places.push_back(*found);
        } else {
            faults.push_back(fmt::format("{} is {}", id, m_index.describe(id)));
        }
    }
    auto& by_source = m_by_source.at(static_cast<std::size_t>(rule.place));
    if (!rule.sources.empty() && by_source.empty()) {
        for (std::size_t i = 0; i < (wants_building ? m_details.buildings.size() : m_details.roads.size()); ++i) {
            by_source[wants_building ? m_details.buildings[i].source : m_details.roads[i].source].push_back(i);
        }
    }
    for (const std::string& source : rule.sources) {
        if (const auto found = by_source.find(source); found != by_source.end()) {
            places.insert(places.end(), found->second.begin(), found->second.end());
        } else {
            faults.push_back(fmt::format(
                fmt::runtime(by_source.empty() ? "{} needs a {} beside the map" : "{} is not a source in {}"),
                printable(source), wants_building ? "buildings.csv" : "roads.csv"));
        }
    }
    std::ranges::sort(places);
    places.erase(std::unique(places.begin(), places.end()), places.end());
    return places;
}

PlaceChooser::PlaceChooser(const Town& town, PlaceKind kind, const Places& members) : m_kind{kind} {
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

void PlaceChooser::place(std::span<Civilian> civilians, Random& random) const {
    for (Civilian& civilian : civilians) {
        const Place& chosen = m_places[m_weights(random)];
        civilian.place = chosen.id;
        civilian.indoors = m_kind == PlaceKind::building;
        civilian.offset = civilian.indoors ? 0 : random.between(0, chosen.length);
    }
}

}  // namespace scenario::population
