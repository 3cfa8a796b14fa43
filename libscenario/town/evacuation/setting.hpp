#pragma once

#include <scenario/evacuation/outcomes.hpp>
#include <scenario/evacuation/shelters.hpp>
#include <scenario/quake/damage.hpp>
#include <scenario/town/people.hpp>
#include <scenario/town/places.hpp>

#include <cstdint>
#include <vector>

#include "libscenario/town/evacuation/hazard.hpp"
#include "libscenario/town/map/street_graph.hpp"
#include "libscenario/town/population/thinning.hpp"

// What the crowd model and the queue model of an evacuation share: the streets, the people and the damage.

namespace scenario::evacuation {

using Spot = StreetGraph::Spot;
static_assert(none == StreetGraph::none);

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

    Setting(const Town& of_town, const Scenario& of_scenario, HazardTimes times = {});

    [[nodiscard]] const Civilian& civilian_of(std::size_t person) const {
        return scenario.civilians[thinning.civilian_of(person)];
    }
    /// Where a person who is outdoors stands. A modern map names only the road, so there `random` picks the point.
    [[nodiscard]] Spot outdoor_spot(std::size_t person, Random random) const;
    /// Where a shelter is entered.
    [[nodiscard]] std::vector<Spot> doors(const Shelter& shelter) const;

    /// People are at a shelter where the short path to its door leaves the street. The width of such a path is seldom
    /// known, and one form of a map may have it where another has the door on the street.
    struct Forecourt {
        Point middle;
        Index path{none};
    };
    /// For a door with no such path, it is the door itself.
    [[nodiscard]] Forecourt forecourt(const Shelter& shelter, const Spot& door) const;

    const Town& town;
    const Scenario& scenario;
    Thinning thinning;
    StreetGraph graph;
    Hazard hazard;
    std::vector<Place> places;   ///< Of each person whom the scenario stands for.
    std::vector<double> widths;  ///< Of each road in metres: at least 1, or 0 if it is not walkable.
};

/// Whether the hazard reaches a shelter that gives no safety from it.
[[nodiscard]] inline bool is_in_path(const Shelter& shelter, const Hazard& hazard) {
    return !shelter.vertical && shelter.kind != Shelter::Kind::ground && hazard.time_at(shelter.position) < never;
}

/// The town after one quake, or unharmed. The setting must outlive it.
struct Aftermath {
    explicit Aftermath(const Setting& setting, const quake::Damage& damage = {});

    /// Whether it is a building that is `complete` or `collapsed`, or on fire.
    [[nodiscard]] bool is_destroyed(const Shelter& shelter) const {
        return shelter.kind == Shelter::Kind::building &&
               (quake::is_destroyed(buildings[shelter.place]) || burning[shelter.place]);
    }
    [[nodiscard]] bool is_usable(const Shelter& shelter) const {
        return !is_destroyed(shelter) && !is_in_path(shelter, *hazard);
    }

    /// Whether any open road leads to a spot.
    [[nodiscard]] bool is_open(const StreetGraph& graph, const Spot& spot) const;

    const Hazard* hazard;
    std::vector<double> widths;  ///< What is left of each road in metres, or 0 if nobody can pass.
    std::vector<quake::BuildingState> buildings;
    std::vector<bool> burning;   ///< For each building.
    std::vector<bool> can_walk;  ///< For each person.
    std::vector<bool> is_dead;
};

/// Whether an open road leads to any door of a shelter.
[[nodiscard]] bool has_way_in(const Setting& setting, const Aftermath& aftermath, const Shelter& shelter);

/// For each building, whether the scenario has a fire in it. A made-up fire counts only in one of the scenario's own
/// refuges, so that chance does not close a town's real shelter.
[[nodiscard]] std::vector<bool> burning_buildings(const Town& town, const Scenario& scenario);

}  // namespace scenario::evacuation
