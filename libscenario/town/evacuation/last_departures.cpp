// The last moment to leave each building: a search outwards from the shelters, latest junction first.

#include <scenario/evacuation/queue_model.hpp>

#include <algorithm>
#include <queue>
#include <utility>

#include "libscenario/town/evacuation/evacuees.hpp"

namespace scenario::evacuation {
namespace {

class LatestWays {
public:
    LatestWays(const Evacuees& evacuees, std::span<const Shelter> shelters, double speed)
        : m_graph{evacuees.setting().graph},
          m_hazard{evacuees.setting().hazard},
          m_widths{evacuees.aftermath().widths},
          m_speed{speed},
          m_times(m_graph.junction_count(), -never) {
        for (const Shelter& shelter : shelters) {
            if (evacuees.aftermath().is_usable(shelter) && shelter.capacity != 0U) {
                std::ranges::for_each(evacuees.setting().doors(shelter), [this](const Spot& door) { add_door(door); });
            }
        }
        std::ranges::sort(m_road_doors, {}, &Spot::road);
        while (!m_frontier.empty()) {
            const auto [time, junction] = m_frontier.top();
            m_frontier.pop();
            for (const Index road : time == m_times[junction] ? m_graph.roads_at(junction) : std::span<const Index>{}) {
                spread(road, m_graph.position(junction), time);
            }
        }
    }

    [[nodiscard]] double from(const Spot& spot) const {
        if (spot.junction != none) {
            return m_times[spot.junction];
        }
        double best = -never;
        for (const Index junction : m_graph.junctions_of(spot.road)) {
            best = std::max(best, along(spot.road, {spot.position, m_graph.position(junction)}, m_times[junction]));
        }
        for (const Spot& door : std::ranges::equal_range(m_road_doors, spot.road, {}, &Spot::road)) {
            best = std::max(best, along(spot.road, {spot.position, door.position}, never));
        }
        return best;
    }

private:
    /// The last time to start along a line of a road, for somebody who must be at its end by `due`.
    [[nodiscard]] double along(Index road, const Segment& line, double due) const {
        const double seconds = distance(line.from, line.to) / m_speed;
        if (m_widths[road] == 0) {
            return -never;
        }
        return due <= m_hazard.time_of(road) ? due - seconds
                                             : std::min(due - seconds, m_hazard.last_start(line, seconds));
    }

    void offer(Index junction, double time) {
        if (time > m_times[junction]) {
            m_times[junction] = time;
            m_frontier.emplace(time, junction);
        }
    }

    /// Nobody enters a road that is lost.
    void spread(Index road, Point to, double due) {
        for (const Index junction : m_graph.junctions_of(road)) {
            if (m_times[junction] < due) {
                offer(junction, std::min(m_hazard.time_of(road), along(road, {m_graph.position(junction), to}, due)));
            }
        }
    }

    void add_door(const Spot& door) {
        if (door.junction != none) {
            offer(door.junction, m_hazard.time_at(door.position));
        } else {
            m_road_doors.push_back(door);
            spread(door.road, door.position, never);
        }
    }

    const StreetGraph& m_graph;
    const Hazard& m_hazard;
    const std::vector<double>& m_widths;
    double m_speed;
    std::vector<double> m_times;  ///< The last at which one may be at each junction.
    std::vector<Spot> m_road_doors;
    std::priority_queue<std::pair<double, Index>> m_frontier;
};

}  // namespace

std::vector<std::optional<double>> QueueModel::last_departures(std::span<const Shelter> shelters, double speed) const {
    const Setting& setting = m_evacuees->setting();
    const LatestWays ways{*m_evacuees, shelters, speed};
    std::vector<std::optional<double>> times(setting.town.buildings.size());
    for (std::size_t building = 0; building < times.size(); ++building) {
        const double reached = setting.hazard.time_at(setting.town.buildings[building].position);
        double best = reached == never ? never : -never;
        for (const Spot& entrance : setting.graph.entrances(building)) {
            best = std::max(best, std::min(reached, ways.from(entrance)));
        }
        times[building] = best >= 0 ? std::optional{best} : std::nullopt;
    }
    for (const Shelter& shelter : shelters) {
        if (shelter.kind == Shelter::Kind::building && shelter.capacity != 0U &&
            m_evacuees->aftermath().is_usable(shelter)) {
            times[shelter.place] = never;
        }
    }
    return times;
}

}  // namespace scenario::evacuation
