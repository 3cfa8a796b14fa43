#pragma once

#include <scenario/evacuation.hpp>

#include <string>
#include <string_view>
#include <vector>

#include "libscenario/town/evacuation/setting.hpp"

// A town's streets as a layout for the crowd model. The IDs in its layers say which shelters and damage it is for.

namespace scenario::evacuation {

/// The roads that were closed by hand. In a layout of release 0.1 it has those that the damage blocks too.
inline constexpr std::string_view blocked_layer = "blocked";
inline constexpr std::string_view debris_layer = "blocked by damage";
inline constexpr std::string_view narrowed_layer = "narrowed";
inline constexpr std::string_view destroyed_layer = "destroyed refuges";

/// A narrowed road's ID in its layer. In a layout of release 0.1 that is the road's ID alone.
[[nodiscard]] std::string narrowed_label(PlaceId road, double width);
/// Its ID in a layer.
[[nodiscard]] std::string shelter_label(const Shelter& shelter);
/// The goal of one shelter alone, for those who are turned away from another. A layout has them if any has a capacity.
[[nodiscard]] std::string shelter_goal(const Shelter& shelter);

/// Its damage, with its closed roads as blocked. Throws Error if an ID is no road.
[[nodiscard]] quake::Damage damage_of(const Situation& situation, const Town& town);
/// Its shelters, or else the scenario's refuges.
[[nodiscard]] std::vector<Shelter> shelters_of(const Situation& situation, const Town& town, const Scenario& scenario);

}  // namespace scenario::evacuation
