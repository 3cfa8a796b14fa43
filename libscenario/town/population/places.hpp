#pragma once

#include <scenario/population.hpp>
#include <scenario/random.hpp>
#include <scenario/town/places.hpp>

#include <boost/random/discrete_distribution.hpp>

#include <array>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace scenario::population {

/// Positions in the town's list of buildings or of roads.
using Places = std::vector<std::size_t>;

/// Finds the places that people may be put in.
class PlaceFinder {
public:
    explicit PlaceFinder(const Town& town) : m_town{town}, m_details{town.details}, m_index{town} {}

    /// False for a roof with no walls, a tunnel, and a road closed to walkers.
    [[nodiscard]] bool is_open(PlaceKind kind, std::size_t place) const;
    [[nodiscard]] Places all_open(PlaceKind kind) const;
    [[nodiscard]] Places used_as(std::initializer_list<BuildingUse> uses) const;
    /// The open buildings of a rule's material or use.
    [[nodiscard]] Places of_class(const AllocationRule& rule) const;
    /// The places that a rule names by ID or source, each once. What is wrong with the other names goes to `faults`.
    [[nodiscard]] Places named(const AllocationRule& rule, std::vector<std::string>& faults);

private:
    const Town& m_town;
    const PlaceDetails& m_details;
    TownIndex m_index;
    /// By PlaceKind. They are filled when a rule first names a source.
    std::array<std::unordered_map<std::string_view, Places>, 2> m_by_source;
};

/// Whether a rule names a material or a use, and no single places.
[[nodiscard]] inline bool names_class(const AllocationRule& rule) {
    return rule.material || !rule.use.empty();
}

/// Draws among some buildings by floor area, or among some roads by surface, in constant time.
class PlaceChooser {
public:
    /// If no member has any area, all count alike.
    PlaceChooser(const Town& town, PlaceKind kind, const Places& members);

    [[nodiscard]] bool empty() const { return m_places.empty(); }
    void place(std::span<Civilian> civilians, Random& random) const;

private:
    struct Place {
        PlaceId id{};
        std::int32_t length{};
    };

    PlaceKind m_kind;
    std::vector<Place> m_places;
    boost::random::discrete_distribution<std::uint32_t> m_weights;
};

}  // namespace scenario::population
