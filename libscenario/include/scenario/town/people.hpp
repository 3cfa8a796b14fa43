#pragma once

#include <scenario/town/places.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scenario {

/// The values are those of gisini.txt.
enum class Gender : std::uint8_t { unknown, male, female };

/// unknown, male or female.
[[nodiscard]] std::string_view to_string(Gender gender);

struct Civilian {
    static constexpr std::uint8_t unknown_age = 255;

    PlaceId place{};
    std::int32_t offset{};  ///< Millimetres from the head of a road; 0 elsewhere.
    Gender gender{};
    std::uint8_t age{unknown_age};
    bool indoors{};        ///< Tells a building from a road of the same ID.
    std::uint32_t rule{};  ///< The line of the rule that placed this person, or 0.
};

/// Where a civilian stands: along a road, at a node, or at a building's `position`. The place must exist.
[[nodiscard]] Point position_of(const Civilian& civilian, const Town& town, const TownIndex& index);

/// Anything in a scenario that is not a civilian.
struct Fixture {
    enum class Kind {
        fire_station,
        police_office,
        ambulance_center,
        refuge,
        fire_brigade,
        police_force,
        ambulance_team,
        fire,
        important_building,
        other,  ///< Known to scenario.xml only, such as a hydrant; see `element`.
    };

    Kind kind{};
    PlaceId place{};
    std::int32_t value{};  ///< A rescuer's offset along a road, or a building's importance.
    std::string element;   ///< The name in scenario.xml, for `other`.
    std::vector<std::array<std::string, 2>> attributes;  ///< Further names and values from scenario.xml.
    std::vector<std::int32_t> old_values;                ///< All the values of its line in a sectioned gisini.txt.
    std::vector<std::string> comments;                   ///< The user's own, from above its line.
    bool made_up{};                                      ///< A refuge or a fire that was drawn at random.
};

/// A station, an office, a centre or a refuge. A building holds one at most.
[[nodiscard]] constexpr bool is_facility(Fixture::Kind kind) {
    return kind <= Fixture::Kind::refuge;
}

[[nodiscard]] constexpr bool is_rescuer(Fixture::Kind kind) {
    return kind >= Fixture::Kind::fire_brigade && kind <= Fixture::Kind::ambulance_team;
}

/// The `element`s of two kinds of fixture that scenario.xml alone has.
inline constexpr std::string_view hydrant_element = "hydrant";
inline constexpr std::string_view gas_station_element = "gasstation";

/// Who and what is where when the quake strikes: the content of gisini.txt or scenario.xml.
struct Scenario {
    std::vector<Fixture> fixtures;
    std::vector<Civilian> civilians;
    std::vector<std::string> comments;  ///< The user's own that belong to no fixture.
    /// The share of the town's people that the civilians are, above 0 and at most 1. Absent if the file does not say.
    std::optional<double> reduction_ratio;
};

}  // namespace scenario
