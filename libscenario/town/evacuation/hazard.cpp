#include "libscenario/town/evacuation/hazard.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace scenario::evacuation {
namespace {

/// A line is looked at in parts of up to 2 m, so a narrower tongue of the hazard may be missed.
int parts_of(const Segment& line) {
    constexpr double longest_part = 2;
    constexpr double most_parts = 10'000;
    return static_cast<int>(std::clamp(std::ceil(distance(line.from, line.to) / longest_part), 1.0, most_parts));
}

Point point_along(const Segment& line, double share) {
    return line.from * (1 - share) + line.to * share;
}

}  // namespace

Hazard::Hazard(const StreetGraph& graph, HazardTimes times) : m_times{std::move(times)} {
    for (Index road = 0; m_times && road < graph.road_count(); ++road) {
        const Segment& axis = graph.axis(road);
        double time = first_time_on(axis);
        for (const Index junction : graph.junctions_of(road)) {
            if (const Point at = graph.position(junction); at != axis.from && at != axis.to) {
                time = std::min(time, first_time_on({at, point_along(axis, 0.5)}));
            }
        }
        m_roads.push_back(time);
        if (time < never) {
            m_losses.push_back({time, road});
        }
    }
    std::ranges::stable_sort(m_losses, {}, &Loss::time);
}

double Hazard::first_time_on(const Segment& line) const {
    const int parts = parts_of(line);
    double first = never;
    for (int part = 0; part <= parts; ++part) {
        first = std::min(first, time_at(point_along(line, static_cast<double>(part) / parts)));
    }
    return first;
}

std::optional<double> Hazard::catches(const Segment& line, double start, double end) const {
    constexpr int halvings = 24;
    const auto is_caught = [&](double share) {
        return time_at(point_along(line, share)) <= std::lerp(start, end, share);
    };
    const int parts = parts_of(line);
    double free = 0;
    for (int part = 0; part <= parts; ++part) {
        double caught = static_cast<double>(part) / parts;
        if (is_caught(caught)) {
            for (int i = 0; i < halvings && free < caught; ++i) {
                const double middle = (free + caught) / 2;
                (is_caught(middle) ? caught : free) = middle;
            }
            return caught;
        }
        free = caught;
    }
    return std::nullopt;
}

}  // namespace scenario::evacuation
