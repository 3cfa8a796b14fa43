#include "libscenario/town/population/places.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libscenario/base/core/disjoint_sets.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::population {
namespace {

/// For each road of a modern map, whether it is part of the network with the most roads. Two roads are joined only if
/// each names the other, since the server's agents could otherwise cross in one direction alone.
std::vector<bool> largest_network(const Town& town, const TownIndex& index) {
    DisjointSets networks{town.roads.size()};
    for (std::size_t road = 0; road < town.roads.size(); ++road) {
        for (const auto& opening : town.roads[road].openings) {
            const std::size_t other = index.road(opening.first).value_or(road);
            if (std::ranges::any_of(town.roads[other].openings,
                                    [&](const auto& back) { return back.first == town.roads[road].id; })) {
                networks.join(road, other);
            }
        }
    }
    std::vector<std::size_t> sizes(town.roads.size());
    for (std::size_t road = 0; road < sizes.size(); ++road) {
        ++sizes[networks.find(road)];
    }
    const auto largest = static_cast<std::size_t>(std::ranges::max_element(sizes) - sizes.begin());
    std::vector<bool> is_part(sizes.size());
    for (std::size_t road = 0; road < sizes.size(); ++road) {
        is_part[road] = networks.find(road) == largest;
    }
    return is_part;
}

std::size_t place_count(const Town& town, PlaceKind kind) {
    return kind == PlaceKind::building ? town.buildings.size() : town.roads.size();
}

}  // namespace

PlaceFinder::PlaceFinder(const Town& town)
    : m_town{town},
      m_details{town.details},
      m_index{town},
      m_has_residences{std::ranges::any_of(town.details.buildings,
                                           [](const BuildingDetails& building) { return building.residents > 0; })} {
    if (town.kind != MapKind::modern || town.roads.empty()) {
        return;
    }
    const auto& roads = m_joined.at(static_cast<std::size_t>(PlaceKind::road)) = largest_network(town, m_index);
    const auto is_on_network = [&](PlaceId id) {
        const auto road = m_index.road(id);
        return road && roads[*road];
    };
    for (const Town::Building& building : town.buildings) {
        m_joined.at(static_cast<std::size_t>(PlaceKind::building))
            .push_back(std::ranges::any_of(building.entrance_places, is_on_network));
    }
}

bool PlaceFinder::is_joined(PlaceKind kind, std::size_t place) const {
    const std::vector<bool>& joined = m_joined.at(static_cast<std::size_t>(kind));
    return joined.empty() || joined[place];
}

bool PlaceFinder::names_residences(const AllocationRule& rule) const {
    return m_has_residences && rule.use == to_string(BuildingUse::home);
}

bool PlaceFinder::is_open(PlaceKind kind, std::size_t place) const {
    return kind == PlaceKind::road
               ? m_details.is_walkable(place) && m_details.level(place) >= 0
               : m_details.use(place) != BuildingUse::none || m_details.building_residents(place) > 0;
}

Places PlaceFinder::all_open(PlaceKind kind) const {
    Places places;
    for (std::size_t i = 0; i < place_count(m_town, kind); ++i) {
        if (is_open(kind, i) && is_joined(kind, i)) {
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
        if (names_residences(rule)) {
            return m_details.building_residents(i) == 0;
        }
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
            const char* table = wants_building ? "buildings.csv" : "roads.csv";
            faults.push_back(by_source.empty() ? fmt::format("{} needs a {} beside the map", printable(source), table)
                                               : fmt::format("{} is not a source in {}", printable(source), table));
        }
    }
    std::ranges::sort(places);
    places.erase(std::unique(places.begin(), places.end()), places.end());
    return places;
}

PlaceChooser::PlaceChooser(const Town& town, PlaceKind kind, const Places& members) {
    const auto area = [&](std::size_t i) {
        return kind == PlaceKind::building ? town.buildings[i].floor_area : town.roads[i].surface;
    };
    const bool has_area = std::ranges::any_of(members, [&](std::size_t i) { return area(i) > 0; });
    std::vector<double> weights;
    for (const std::size_t i : members) {
        if (area(i) > 0 || !has_area) {
            add(town, kind, i);
            weights.push_back(has_area ? area(i) : 1);
        }
    }
    m_weights = decltype(m_weights){weights.begin(), weights.end()};
}

PlaceChooser::PlaceChooser(const Town& town, const PlaceFinder& finder, std::initializer_list<PlaceKind> kinds) {
    std::vector<double> weights;
    for (const PlaceKind kind : kinds) {
        for (std::size_t i = 0; i < place_count(town, kind); ++i) {
            const double residents =
                kind == PlaceKind::building ? town.details.building_residents(i) : town.details.road_residents(i);
            if (residents > 0 && finder.is_joined(kind, i)) {
                add(town, kind, i);
                weights.push_back(residents);
            }
        }
    }
    m_weights = decltype(m_weights){weights.begin(), weights.end()};
}

void PlaceChooser::add(const Town& town, PlaceKind kind, std::size_t place) {
    m_places.push_back(kind == PlaceKind::building ? Place{town.buildings[place].id, 0, true}
                                                   : Place{town.roads[place].id, town.roads[place].length, false});
}

void PlaceChooser::place(std::span<Civilian> civilians, Random& random) const {
    for (Civilian& civilian : civilians) {
        const Place& chosen = m_places[m_weights(random)];
        civilian.place = chosen.id;
        civilian.indoors = chosen.is_building;
        civilian.offset = civilian.indoors ? 0 : random.between(0, chosen.length);
    }
}

}  // namespace scenario::population
