#pragma once

#include <span>
#include <vector>

#include "libscenario/town/evacuation/routes.hpp"

namespace scenario::evacuation {

/// Gives out routes as chains of steps. Chains that meet share their steps. A chain stays as it is when its shelter
/// fills, because those on their way do not know that. It serves until the hazard reaches any of its roads.
class Guide {
public:
    /// Where a step's number could be, this bit marks the number of a door.
    static constexpr Index door_mark = Index{1} << 31U;

    struct Step {
        float metres{};
        Index lane{};            ///< Twice the road, plus 1 for one of the two directions.
        Index next{};            ///< A step or a door.
        std::uint8_t heading{};  ///< In 256ths of a full turn.
        /// The hazard reaches neither it nor a later step for so many periods. Most events need know no more, and
        /// that spares them a second record, which is seldom in the cache.
        std::uint16_t clear_periods{always};

        static constexpr std::uint16_t always = 0xFFFF;
        static constexpr double period_seconds = 8;

        [[nodiscard]] bool is_clear_at(double time) const {
            return clear_periods == always || time < clear_periods * period_seconds;
        }
    };

    /// The setting must outlive it. With a hazard, it always keeps lines.
    Guide(const Setting& setting, bool keeps_lines);

    /// The first step from the best of `spots` to where the routes lead. `none` if there is no way.
    [[nodiscard]] Index from_start(const Routes& routes, std::span<const Spot> spots);
    /// The same from a door, for those who were turned away.
    [[nodiscard]] Index from_door(const Routes& routes, Index door);
    /// A new step that ends after a share of this one.
    [[nodiscard]] Index cut_short(Index step, double share);

    [[nodiscard]] const Step& step(Index step) const { return m_steps[step]; }
    /// Only with `keeps_lines`.
    [[nodiscard]] const Segment& line(Index step) const { return m_lines[step].line; }
    [[nodiscard]] Spot start_of(Index step) const;
    /// From this time on, the chain that starts with a step or a door is of no use.
    [[nodiscard]] double lost_at(Index step) const {
        return step < door_mark && m_steps[step].clear_periods != Step::always ? m_lines[step].lost_at : never;
    }
    [[nodiscard]] bool is_lost(Index step, double time) const {
        return step < door_mark && !m_steps[step].is_clear_at(time) && time >= m_lines[step].lost_at;
    }

private:
    struct Chain {
        Index door{none};
        Index first{};
    };

    struct Line {
        Segment line;
        Index junction{};  ///< At its start, or `none`.
        double lost_at{never};
    };

    [[nodiscard]] Index chain(const Routes& routes, Spot from, Routes::Way way);
    [[nodiscard]] bool serves(const Chain& known, const Routes& routes, Index door) const {
        return known.door == door && (!m_hazard.exists() || lost_at(known.first) > routes.time());
    }
    /// Works out lost_at() for the steps from `first` on.
    void add_losses(Index first);

    const StreetGraph& m_graph;
    const Hazard& m_hazard;
    bool m_keeps_lines;
    std::vector<Step> m_steps;
    std::vector<Line> m_lines;
    std::vector<Chain> m_from_junctions;  ///< The latest from each.
    std::vector<Chain> m_from_doors;
};

}  // namespace scenario::evacuation
