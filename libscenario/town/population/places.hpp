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
    explicit PlaceFinder(const Town& town);

    /// False for a roof with no walls and no residents, a tunnel, and a road closed to walkers.
    [[nodiscard]] bool is_open(PlaceKind kind, std::size_t place) const;
    /// False for a place of a modern map that has no way to its largest network of roads.
    [[nodiscard]] bool is_joined(PlaceKind kind, std::size_t place) const;
    /// Those that are open and joined.
    [[nodiscard]] Places all_open(PlaceKind kind) const;
    [[nodiscard]] Places used_as(std::initializer_list<BuildingUse> uses) const;
    /// Whether the rule names the use `home`, on a map whose buildings have residents.
    [[nodiscard]] bool names_residences(const AllocationRule& rule) const;
    /// The open buildings of a rule's material or use.
    [[nodiscard]] Places of_class(const AllocationRule& rule) const;
    /// The places that a rule names by ID or source, each once. What is wrong with the other names goes to `faults`.
    [[nodiscard]] Places named(const AllocationRule& rule, std::vector<std::string>& faults);

private:
    const Town& m_town;
    const PlaceDetails& m_details;
    TownIndex m_index;
    bool m_has_residences;
    std::array<std::vector<bool>, 2> m_joined;  ///< By PlaceKind. Empty on a legacy map.
    /// By PlaceKind. They are filled when a rule first names a source.
    std::array<std::unordered_map<std::string_view, Places>, 2> m_by_source;
};

/// Whether a rule names a material or a use, and no single places.
[[nodiscard]] inline bool names_class(const AllocationRule& rule) {
    return rule.material || !rule.use.empty();
}

/// Draws among some places in constant time.
class PlaceChooser {
public:
    /// Buildings count by floor area, and roads by surface. If no member has any area, all count alike.
    PlaceChooser(const Town& town, PlaceKind kind, const Places& members);
    /// The joined places of these kinds count by their residents.
    PlaceChooser(const Town& town, const PlaceFinder& finder, std::initializer_list<PlaceKind> kinds);

    [[nodiscard]] bool empty() const { return m_places.empty(); }
    void place(std::span<Civilian> civilians, Random& random) const;

private:
    struct Place {
        PlaceId id{};
        std::int32_t length{};
        bool is_building{};
    };

    void add(const Town& town, PlaceKind kind, std::size_t place);

    std::vector<Place> m_places;
    boost::random::discrete_distribution<std::uint32_t> m_weights;
};

}  // namespace scenario::population
