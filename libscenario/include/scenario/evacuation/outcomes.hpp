#pragma once

#include <scenario/geometry.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

// What becomes of the people in an evacuation, by either model.

namespace scenario::evacuation {

/// A position in a list, such as that of the shelters.
using Index = std::uint32_t;
inline constexpr Index none = std::numeric_limits<Index>::max();

enum class Outcome : std::uint8_t {
    safe,         ///< In a shelter, or on the safe ground that they made for.
    stayed,       ///< They had no need to leave.
    cut_off,      ///< Blocked streets keep them from every shelter.
    no_room,      ///< The shelters are full, destroyed, or in the hazard's path.
    cannot_walk,  ///< Trapped, badly hurt or dead.
    caught,       ///< By a hazard. Those whom the quake killed are not counted again.
    unfinished,   ///< Yet to arrive. Only a run of the crowd model can end so.
};

inline constexpr std::array<std::string_view, 7> outcome_names{"safe",        "stayed", "cut_off",   "no_room",
                                                               "cannot_walk", "caught", "unfinished"};

struct Arrival {
    double time{};        ///< When they became safe, were caught, or were turned away for the last time.
    Index shelter{none};  ///< Where they became safe or were turned away.
    Outcome outcome{Outcome::unfinished};
    bool turned_away{};  ///< At least once.
};

struct ShelterUse {
    std::uint32_t people{};
    std::uint32_t turned_away{};
    std::optional<double> full_at;
    bool destroyed{};  ///< Or on fire.
};

struct RoadUse {
    std::uint32_t people{};  ///< Who entered it.
    double peak_density{};   ///< Persons a square metre, over the whole road.
    double delay{};          ///< The seconds that they waited to enter it, added up.
};

/// Where somebody who had set off was caught, or found no way on.
struct Halt {
    Index person{};  ///< The others of their party are there too.
    Point position;
};

struct Result {
    /// Those whom the civilians stand for, in the order of the civilians. A thinned scenario has several for each.
    std::vector<Arrival> people;
    std::vector<ShelterUse> shelters;
    std::vector<RoadUse> roads;  ///< From the queue model only.
    std::uint64_t moves{};       ///< From one road to the next: a measure of the queue model's work.
    std::vector<Halt> halts;     ///< Only with a hazard.
};

}  // namespace scenario::evacuation
