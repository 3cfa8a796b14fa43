#pragma once

#include <span>
#include <vector>

#include "libscenario/town/evacuation/routes.hpp"

namespace scenario::evacuation {

/// Gives out routes as chains of steps. A chain stays as it is when its
/// shelter fills, because those on their way do not know that. Chains that meet share their steps.
class Guide {
public:
    /// Where a step's number could be, this bit marks the number of a door.
    static constexpr Index door_mark = Index{1} << 31U;

    struct Step {
        float metres{};
        Index lane{};            ///< Twice the road, plus 1 for one of the two directions.
        Index next{};            ///< A step or a door.
        std::uint8_t heading{};  ///< In 256ths of a full turn.
    };

    /// The graph must outlive it.
    Guide(const StreetGraph& graph, bool keeps_lines);

    /// The first step from the best of `spots` to where the routes lead. `none` if there is no way.
    [[nodiscard]] Index from_start(const Routes& routes, std::span<const Spot> spots);
    /// The same from a door, for those who were turned away. Call from_start() no more after this.
    [[nodiscard]] Index from_door(const Routes& routes, Index door);

    [[nodiscard]] const Step& step(Index step) const { return m_steps[step]; }
    /// Only with `keeps_lines`.
    [[nodiscard]] const Segment& line(Index step) const { return m_lines[step]; }

private:
    struct Chain {
        Index door{none};
        Index first{};
    };

    [[nodiscard]] Index chain(const Routes& routes, Spot from, Routes::Way way);

    const StreetGraph& m_graph;
    bool m_keeps_lines;
    std::vector<Step> m_steps;
    std::vector<Segment> m_lines;
    std::vector<Chain> m_from_junctions;  ///< The latest from each.
    std::vector<Chain> m_from_doors;
};

}  // namespace scenario::evacuation
