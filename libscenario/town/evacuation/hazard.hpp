#pragma once

#include <scenario/evacuation/queue_model.hpp>

#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "libscenario/town/map/street_graph.hpp"

namespace scenario::evacuation {

/// When each place and road of a town is lost. A road is lost as soon as the hazard reaches any part of it.
class Hazard {
public:
    struct Loss {
        double time{};
        Index road{};
    };

    /// Without `times`, nothing is ever lost.
    Hazard(const StreetGraph& graph, HazardTimes times);

    [[nodiscard]] bool exists() const { return static_cast<bool>(m_times); }
    /// As its map gives it, which may be `unknown_time`.
    [[nodiscard]] double mapped_time(Point point) const { return m_times ? m_times(point) : unknown_time; }
    [[nodiscard]] double time_at(Point point) const { return or_never(mapped_time(point)); }
    [[nodiscard]] static double or_never(double mapped) { return std::isnan(mapped) ? never : mapped; }
    [[nodiscard]] double time_of(Index road) const { return m_roads.empty() ? never : m_roads[road]; }
    /// In order of time.
    [[nodiscard]] std::span<const Loss> losses() const { return m_losses; }
    /// The junctions that it is known never to reach, and the points at which a road comes to such ground.
    [[nodiscard]] const std::vector<StreetGraph::Spot>& safe_spots() const { return m_safe_spots; }

    /// Somebody walks a line at an even speed from `start` to `end`. The result is the share of it that they have
    /// walked when they are caught, if they are.
    [[nodiscard]] std::optional<double> catches(const Segment& line, double start, double end) const;
    /// The last time at which somebody can start along a line that takes them `seconds`, and not be caught on it.
    [[nodiscard]] double last_start(const Segment& line, double seconds) const;

private:
    /// Notes the safe spots on a line of a road. The result is the first time on that line.
    double survey(const Segment& line, Index road);

    HazardTimes m_times;
    std::vector<double> m_roads;
    std::vector<Loss> m_losses;
    std::vector<StreetGraph::Spot> m_safe_spots;
};

}  // namespace scenario::evacuation
