#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "libscenario/town/evacuation/routes.hpp"

namespace scenario::evacuation {

/// Keeps count of the room in the shelters, and gives out routes as chains of steps. A chain stays as it is when its
/// shelter fills, because those on their way do not know that. Chains that meet share their steps.
class Guide {
public:
    static constexpr unsigned largest_party = 4;
    /// Where a step's number could be, this bit marks the number of a door.
    static constexpr Index door_mark = Index{1} << 31U;

    struct Step {
        float metres{};
        Index lane{};            ///< Twice the road, plus 1 for one of the two directions.
        Index next{};            ///< A step or a door.
        std::uint8_t heading{};  ///< In 256ths of a full turn.
    };

    /// The setting and the conditions must outlive it.
    Guide(const Setting& setting, const Conditions& conditions, std::span<const Shelter> shelters, bool keeps_lines);

    /// The first step from the best of `spots` to the nearest shelter, full or not. `none` if there is no way.
    /// It may not be called after to_room().
    [[nodiscard]] Index to_nearest(std::span<const Spot> spots);
    /// The same from a door to the nearest shelter that has room for so many.
    [[nodiscard]] Index to_room(Index door, unsigned people);

    /// Takes them in if all fit.
    bool admit(Index shelter, unsigned people);
    [[nodiscard]] bool is_full(Index shelter) const { return m_room[shelter] == 0; }

    [[nodiscard]] const Step& step(Index step) const { return m_steps[step]; }
    /// Only with `keeps_lines`.
    [[nodiscard]] const Segment& line(Index step) const { return m_lines[step]; }
    [[nodiscard]] Index shelter_of(Index door) const { return m_routes[0]->door(door).shelter; }

private:
    struct Chain {
        Index door{none};
        Index first{};
    };

    [[nodiscard]] Index chain(const Routes& routes, Spot from, Routes::Way way);
    [[nodiscard]] Routes::Way way_to_room(const Spot& from, unsigned people);

    const StreetGraph& m_graph;
    bool m_keeps_lines;
    std::vector<std::uint32_t> m_room;
    /// For parties of 1, 2 and so on, made when first needed...
    std::array<std::optional<Routes>, largest_party> m_routes;
    /// ...and told of the shelters that are too full for them only when they lead to one.
    std::array<std::vector<Index>, largest_party> m_too_full;
    std::vector<Step> m_steps;
    std::vector<Segment> m_lines;
    std::vector<Chain> m_from_junctions;  ///< The latest from each.
    std::vector<Chain> m_from_doors;
};

}  // namespace scenario::evacuation
