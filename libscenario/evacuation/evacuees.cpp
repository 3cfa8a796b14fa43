#include <scenario/evacuation.hpp>
#include <scenario/field.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>

#include "libscenario/core/words.hpp"
#include "libscenario/evacuation/departures.hpp"
#include "libscenario/evacuation/refuges.hpp"

namespace scenario {
namespace {

void require_same_refuges(const Layout& layout, const std::vector<PlaceId>& refuges) {
    constexpr const char* advice = "make the field with: layoutgen --map DIR --gisini FILE | pathfield";
    const auto layer = std::ranges::find(layout.items, refuge_layer, &Layer::name);
    if (layer == layout.items.end() || !layout.geotransform || find_goal(layout, refuge_goal) == nullptr) {
        throw Error{"the field is not of a town's streets", advice};
    }
    std::vector<std::string> drawn(layer->shapes.size());
    std::vector<std::string> wanted(refuges.size());
    std::ranges::transform(layer->shapes, drawn.begin(), [](const Shape& shape) { return printable(shape.id); });
    std::ranges::transform(refuges, wanted.begin(), [](PlaceId id) { return std::to_string(id); });
    std::ranges::sort(drawn);
    std::ranges::sort(wanted);
    if (drawn != wanted) {
        throw Error{fmt::format("the field leads to the refuges {}, but the scenario has {}", listed(drawn),
                                wanted.empty() ? "none" : listed(wanted)),
                    advice};
    }
}

/// Finds where on the field a town's people set out.
class Starts {
public:
    Starts(const Town& town, const Field& field)
        : m_town{town},
          m_index{town},
          m_field{field},
          m_goal{field.goal(refuge_goal)},
          m_origin{field.layout().crs.empty() ? Point{} : town.georeference.origin} {}

    [[nodiscard]] GoalIndex goal() const { return m_goal; }
    [[nodiscard]] const Town::Building& building(PlaceId id) const {
        return m_town.buildings[m_index.building(id).value()];
    }

    [[nodiscard]] Point on_field(Point map_metres) const {
        const auto& transform = *m_field.layout().geotransform;
        const Point at = map_metres + m_origin;
        return Point{(at.x - transform[0]) / transform[1], (at.y - transform[3]) / transform[5]} *
               m_field.metres_per_pixel();
    }

    Point of(const Civilian& civilian, Random random) {
        if (civilian.indoors) {
            const auto [door, is_new] = m_doors.try_emplace(civilian.place);
            return is_new ? door->second = best_door(building(civilian.place)) : door->second;
        }
        // A modern map names only the shape that somebody is on.
        if (const auto road = m_index.road(civilian.place); road && m_town.nodes.empty()) {
            return with_room(
                on_field(random_point_in(m_town.roads[*road].outline, m_town.roads[*road].axis.from, random)));
        }
        return with_room(on_field(position_of(civilian, m_town, m_index)));
    }

private:
    /// The point itself if a body fits there, or else the nearest within a step that does.
    [[nodiscard]] Point with_room(Point point) const {
        constexpr double radius = Walker{}.radius;
        constexpr std::array<Point, 8> ways{
            {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {0.7, 0.7}, {-0.7, 0.7}, {-0.7, -0.7}, {0.7, -0.7}}};
        for (const double step : {0.0, 0.25, 0.5}) {
            for (const Point way : ways) {
                const Point tried = point + way * step;
                if (m_field.cell_at(tried) != no_cell && m_field.on_floor(tried) &&
                    m_field.wall_distance(tried, radius) >= radius) {
                    return tried;
                }
            }
        }
        return point;
    }

    [[nodiscard]] Point best_door(const Town::Building& building) const {
        std::vector<Point> doors(building.entrances.size());
        std::ranges::transform(building.entrances, doors.begin(),
                               [&](Point door) { return with_room(on_field(door)); });
        const auto walk = [&](Point door) {
            return m_field.distance_from(door, m_goal).value_or(std::numeric_limits<double>::infinity());
        };
        return doors.empty() ? on_field(building.position) : std::ranges::min(doors, {}, walk);
    }

    const Town& m_town;
    TownIndex m_index;
    const Field& m_field;
    GoalIndex m_goal;
    Point m_origin;
    std::map<PlaceId, Point> m_doors;
};

}  // namespace

std::optional<PlaceId> Evacuation::refuge_of(std::size_t civilian, const RunResult& result) const {
    const Outcome& outcome = result.outcomes[civilian];
    if (shelters[civilian] || outcome.fate != Fate::arrived) {
        return shelters[civilian];
    }
    return std::ranges::min(doors, {}, [&](const Door& door) { return distance(door.position, outcome.position); })
        .refuge;
}

Evacuation plan_evacuation(const Town& town, const Scenario& scenario, const Field& field,
                           const EvacuationOptions& options) {
    const auto refuges = refuges_of(scenario);
    require_same_refuges(field.layout(), refuges);
    Starts starts{town, field};
    Evacuation evacuation;
    for (const PlaceId refuge : refuges) {
        for (const Point door : starts.building(refuge).entrances) {
            evacuation.doors.push_back({refuge, starts.on_field(door)});
        }
    }
    for (const Polygon& area : field.goals()[starts.goal()].areas) {
        if (std::ranges::none_of(evacuation.doors,
                                 [&](const auto& door) { return distance(door.position, centroid(area)) < 4; })) {
            throw Error{"the field's refuges do not lie where this map has them", "make the field from the same map"};
        }
    }

    const evacuation::Setting setting{town, scenario};
    const auto departures = evacuation::draw_departures(setting, evacuation::Conditions{setting}, options);
    for (const Civilian& civilian : scenario.civilians) {
        const std::size_t person = evacuation.trips.size();
        Trip trip{.position = starts.of(civilian, evacuation::draws_of(person, options.seed, 0).fork("place")),
                  .walker = {.goal = starts.goal(), .speed = departures[person].speed}};
        trip.at_goal_already = civilian.indoors && std::ranges::binary_search(refuges, civilian.place);
        trip.start = trip.at_goal_already ? 0 : departures[person].start;
        evacuation.trips.push_back(trip);
        evacuation.shelters.push_back(trip.at_goal_already ? std::optional{civilian.place} : std::nullopt);
    }
    return evacuation;
}

}  // namespace scenario
