#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/quake/damage.hpp>
#include <scenario/town/places.hpp>

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace scenario::quake {

/// In g. Weaker shaking damages nothing, although the tail of a fitted curve says that it does.
inline constexpr double least_harmful_acceleration = 0.05;

/// How one type of building fares in a quake, and the people in it.
struct Fragility {
    /// The chance of this state or a worse one is `share` × Φ(ln(acceleration / `median`) / `beta`).
    struct State {
        double median{1};  ///< In g.
        double beta{1};
        double share{};                    ///< 0 for a state that the type does not have.
        std::array<double, 4> injuries{};  ///< The chance of each Injury from slight to dead, for a person indoors.
        double trapped{};
    };

    std::array<State, 6> states;  ///< By BuildingState.
};

struct FragilityTable {
    std::string name;
    /// By type_key(), then by the code level, which is absent for a type that has no levels.
    std::map<std::string, std::map<std::optional<DesignCode>, Fragility>> types;
    /// Whether a building whose `structure` it lacks is refused. Otherwise such a building goes by its material, unless
    /// it is only a point, or a table of changes gave it that structure.
    bool needs_every_structure{};
};

/// In capitals and without hyphens or blanks, so that `Steel-L` is `STEELL`.
[[nodiscard]] std::string type_key(std::string_view type);

/// What the table has for each building.
struct BuildingTypes {
    std::vector<const Fragility*> of_building;
    std::map<std::string, std::size_t> counts;  ///< By the name of the type.
    std::size_t guessed{};                      ///< How many have a Hazus type that was guessed from the material.
    std::size_t unused_structures{};            ///< How many have a `structure`, yet went by their material.
    std::size_t unused_codes{};                 ///< How many have a `code` of their own that their type lacks.
    bool has_own_codes{};                       ///< Whether any has a `code` of its own.
    bool uses_code{};                           ///< Whether the type of any without its own `code` has code levels.
};

/// Takes a building's `structure`, or else its material. Only a table that has all the Hazus types that can be guessed
/// from a material and a size gives one to a building that is not known to be of it.
/// `code` is for a building without its own. A type without the code level takes its highest. Throws Error for a
/// building that the table has nothing for.
[[nodiscard]] BuildingTypes choose_types(const FragilityTable& table, DesignCode code, const Town& town);

}  // namespace scenario::quake
