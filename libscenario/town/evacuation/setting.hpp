#pragma once

#include <scenario/town/people.hpp>

#include <cstdint>
#include <span>
#include <vector>

#include "libscenario/town/evacuation/shelters.hpp"
#include "libscenario/town/map/place_details.hpp"
#include "libscenario/town/map/street_graph.hpp"
#include "libscenario/town/quake/damage.hpp"

// What the crowd model and the queue model of an evacuation share: the streets, the people and the damage.

namespace scenario::evacuation {

using Index = StreetGraph::Index;
using Spot = StreetGraph::Spot;
inline constexpr Index none = StreetGraph::none;

/// A town with its people, which is the same in every replication. The town and the scenario must outlive it.
class Setting {
public:
    /// A building, or else a road, or else a node, as a position in the Town's list.
    struct Place {
        enum class Kind : std::uint8_t { building, road, node };

        Kind kind{};
        Index index{};

        friend bool operator==(Place, Place) = default;
    };

    Setting(const Town& of_town, const Scenario& of_scenario, const PlaceDetails& details = {});

    /// Where a civilian who is outdoors stands. A modern map names only the road, so there `random` picks the point.
    [[nodiscard]] Spot outdoor_spot(std::size_t civilian, Random random) const;
    /// Where a shelter is entered.
    [[nodiscard]] std::vector<Spot> doors(const Shelter& shelter) const;

    const Town& town;
    const Scenario& scenario;
    StreetGraph graph;
    std::vector<Place> places;   ///< Of each civilian.
    std::vector<double> widths;  ///< Of each road in metres: at least 1, or 0 if it is not walkable.
};

/// The town after one quake, or unharmed.
struct Conditions {
    explicit Conditions(const Setting& setting, const damage::Damage& damage = {});

    /// A building that is `complete` or `collapsed` is no shelter.
    [[nodiscard]] bool is_usable(const Shelter& shelter) const {
        return shelter.kind != Shelter::Kind::building || !destroyed[shelter.place];
    }

    std::vector<double> widths;   ///< What is left of each road in metres, or 0 if nobody can pass.
    std::vector<bool> destroyed;  ///< For each building.
    std::vector<bool> can_walk;   ///< For each civilian.
};

/// For each civilian, the shelter that they are in or on from the start, or `none`.
[[nodiscard]] std::vector<Index> shelters_at_start(const Setting& setting, const Conditions& conditions,
                                                   std::span<const Shelter> shelters);

/// For each civilian, whether they are outside every usable shelter, with no open way to one. Whoever is on a blocked
/// road has none.
[[nodiscard]] std::vector<bool> cut_off(const Setting& setting, const Conditions& conditions,
                                        std::span<const Shelter> shelters);

}  // namespace scenario::evacuation
