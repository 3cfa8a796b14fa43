#pragma once

#include <scenario/population.hpp>
#include <scenario/random.hpp>

#include <boost/random/discrete_distribution.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace scenario {

/// Draws among some buildings by floor area, or among some roads by surface, in constant time.
class PlaceChooser {
public:
    /// `members` are positions in the town's list of that kind. If none has any area, all count alike.
    PlaceChooser(const Town& town, PlaceKind kind, const std::vector<std::size_t>& members);

    /// Every place of a kind, or every building of a material.
    static PlaceChooser whole_map(const Town& town, PlaceKind kind, std::optional<Material> material = {});
    /// The places that a rule names by ID and that exist, each once.
    static PlaceChooser named(const Town& town, const TownIndex& index, const AllocationRule& rule);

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

}  // namespace scenario
