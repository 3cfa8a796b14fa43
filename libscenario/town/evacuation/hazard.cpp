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

/// The share nearest to `fails` for which `holds` is still true.
template <typename Test>
double edge_between(double passes, double fails, const Test& holds) {
    constexpr int halvings = 24;
    for (int i = 0; i < halvings; ++i) {
        const double middle = (passes + fails) / 2;
        (holds(middle) ? passes : fails) = middle;
    }
    return passes;
}

}  // namespace

Hazard::Hazard(const StreetGraph& graph, HazardTimes times) : m_times{std::move(times)} {
    for (Index junction = 0; m_times && junction < graph.junction_count(); ++junction) {
        if (mapped_time(graph.position(junction)) == never) {
            m_safe_spots.push_back({graph.position(junction), junction});
        }
    }
    for (Index road = 0; m_times && road < graph.road_count(); ++road) {
        const Segment& axis = graph.axis(road);
        double time = survey(axis, road);
        for (const Index junction : graph.junctions_of(road)) {
            if (const Point at = graph.position(junction); at != axis.from && at != axis.to) {
                time = std::min(time, survey({at, point_along(axis, 0.5)}, road));
            }
        }
        m_roads.push_back(time);
        if (time < never) {
            m_losses.push_back({time, road});
        }
    }
    std::ranges::stable_sort(m_losses, {}, &Loss::time);
}

double Hazard::survey(const Segment& line, Index road) {
    const auto is_safe = [&](double share) { return mapped_time(point_along(line, share)) == never; };
    const int parts = parts_of(line);
    double first = never;
    bool was_safe = false;
    for (int part = 0; part <= parts; ++part) {
        const double share = static_cast<double>(part) / parts;
        const double time = mapped_time(point_along(line, share));
        if (part > 0 && was_safe != (time == never)) {
            const double before = static_cast<double>(part - 1) / parts;
            const double edge = was_safe ? edge_between(before, share, is_safe) : edge_between(share, before, is_safe);
            m_safe_spots.push_back({point_along(line, edge), none, road});
        }
        was_safe = time == never;
        first = std::min(first, or_never(time));
    }
    return first;
}

std::optional<double> Hazard::catches(const Segment& line, double start, double end) const {
    const auto is_caught = [&](double share) {
        return time_at(point_along(line, share)) <= std::lerp(start, end, share);
    };
    const int parts = parts_of(line);
    for (int part = 0; part <= parts; ++part) {
        if (const double share = static_cast<double>(part) / parts; is_caught(share)) {
            return part == 0 ? 0 : edge_between(share, static_cast<double>(part - 1) / parts, is_caught);
        }
    }
    return std::nullopt;
}

double Hazard::last_start(const Segment& line, double seconds) const {
    const int parts = parts_of(line);
    double last = never;
    for (int part = 0; part <= parts; ++part) {
        // The time at one point may hold as far as the next, so they must have come to that one.
        last = std::min(last, time_at(point_along(line, static_cast<double>(part) / parts)) -
                                  seconds * std::min(part + 1, parts) / parts);
    }
    return last;
}

}  // namespace scenario::evacuation
