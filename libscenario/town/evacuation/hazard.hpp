#pragma once

#include <scenario/evacuation/queue_model.hpp>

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
    [[nodiscard]] double time_at(Point point) const { return m_times ? m_times(point) : never; }
    [[nodiscard]] double time_of(Index road) const { return m_roads.empty() ? never : m_roads[road]; }
    /// In order of time.
    [[nodiscard]] std::span<const Loss> losses() const { return m_losses; }

    /// Somebody walks a line at an even speed from `start` to `end`. The result is the share of it that they have
    /// walked when they are caught, if they are.
    [[nodiscard]] std::optional<double> catches(const Segment& line, double start, double end) const;

private:
    [[nodiscard]] double first_time_on(const Segment& line) const;

    HazardTimes m_times;
    std::vector<double> m_roads;
    std::vector<Loss> m_losses;
};

}  // namespace scenario::evacuation
