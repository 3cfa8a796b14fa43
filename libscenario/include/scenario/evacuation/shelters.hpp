#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/town/people.hpp>
#include <scenario/town/places.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace scenario::evacuation {

struct Shelter {
    /// A building is entered by its entrances, and a road at any of its junctions. A point, such as a park, is
    /// entered from the nearest point of a road. `ground` is all the ground that the hazard never reaches, and has
    /// no ID or position.
    enum class Kind : std::uint8_t { building, road, point, ground };

    Kind kind{};
    PlaceId id{};           ///< Of the building or the road.
    std::uint32_t place{};  ///< Its position in the Town's buildings or roads.
    Point position;         ///< Where a map shows it.
    Point door;             ///< For a point only.
    std::string name;
    std::optional<std::uint32_t> capacity;  ///< Absent for no limit.
    bool made_up{};                         ///< A refuge that was drawn at random.
    bool vertical{};                        ///< Whether people are safe in it although the hazard reaches it.
};

/// A point is on the map if it is within this many metres of a road.
inline constexpr double farthest_from_road = 200;

[[nodiscard]] Shelter building_shelter(const Town& town, std::size_t building);
[[nodiscard]] Shelter road_shelter(const Town& town, std::size_t road);
[[nodiscard]] Shelter safe_ground();

/// For each point, the building that it lies in, or else a point beside the nearest walkable road. Absent if it is off
/// the map.
[[nodiscard]] std::vector<std::optional<Shelter>> shelters_at(const std::vector<Point>& points, const Town& town);

/// Gives each shelter without a name that of its building or road.
void name_shelters(std::span<Shelter> shelters, const Town& town);

/// The scenario's refuges in order of ID, without limit. Throws Error if it has none.
[[nodiscard]] std::vector<Shelter> refuge_shelters(const Town& town, const Scenario& scenario);

}  // namespace scenario::evacuation
