#include "libscenario/town/evacuation/evacuees.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <set>
#include <utility>

#include "libscenario/base/core/words.hpp"
#include "libscenario/town/evacuation/refuges.hpp"
#include "libscenario/town/evacuation/routes.hpp"
#include "libscenario/town/evacuation/streets.hpp"

namespace scenario {
namespace evacuation {
namespace {

constexpr const char* remake_field =
    "make the field with layoutgen and pathfield, from the same map, scenario, `shelters`, `damage` and `blocked` "
    "roads";

std::set<std::string> ids_in_layer(const Layout& layout, std::string_view name) {
    std::set<std::string> ids;
    for (const auto* layers : {&layout.items, &layout.objects}) {
        if (const auto layer = std::ranges::find(*layers, name, &Layer::name); layer != layers->end()) {
            std::ranges::for_each(layer->shapes, [&](const Shape& shape) { ids.insert(printable(shape.id)); });
        }
    }
    return ids;
}

}  // namespace

/// Lets parties into shelters while there is room, and sends the others on.
class Evacuees::Admissions {
public:
    Admissions(const Evacuees& evacuees, const std::vector<Departure>& departures)
        : m_of{evacuees},
          m_departures{departures},
          m_routes{evacuees.m_setting, evacuees.m_conditions, evacuees.m_shelters},
          m_sizes(departures.size()),
          m_places(departures.size(), none),
          m_aims(departures.size(), none),
          m_refused(departures.size()) {
        for (const Shelter& shelter : m_of.m_shelters) {
            m_room.push_back(shelter.capacity.value_or(none));
            m_goals.push_back(m_of.m_field.find_goal(shelter_goal(shelter)));
        }
        for (const Departure& departure : departures) {
            ++m_sizes[departure.leader];
        }
    }

    /// Whether the person's party has places there, or can take them now.
    bool admit(Index person, Index shelter) {
        const Index party = m_departures[person].leader;
        if (m_places[party] == none && m_room[shelter] >= m_sizes[party]) {
            m_places[party] = shelter;
            m_room[shelter] -= m_sizes[party];
            if (m_room[shelter] == 0) {
                m_routes.close({&shelter, 1});
            }
        }
        m_refused[party] = m_refused[party] || m_places[party] == none;
        return m_places[party] == shelter;
    }

    /// The goal to walk on to from a shelter that did not admit the person. Absent if no room can be reached.
    std::optional<GoalIndex> send_on(Index person, Index shelter, Point position) {
        const Index party = m_departures[person].leader;
        const Index next = m_places[party] != none ? m_places[party] : nearest_with_room(shelter, m_sizes[party]);
        if (next == none || !m_goals[next] || !m_of.m_field.reachable(*m_goals[next], position)) {
            return std::nullopt;
        }
        m_aims[person] = next;
        return m_goals[next];
    }

    /// The shelter that someone who has arrived stands at.
    [[nodiscard]] Index reached(Index person, Point position) const {
        return m_aims[person] != none ? m_aims[person]
                                      : m_of.m_shelter_of_area[m_of.m_field.reached(m_of.m_goal, position).value_or(0)];
    }
    [[nodiscard]] bool was_refused(Index person) const { return m_refused[m_departures[person].leader]; }

private:
    [[nodiscard]] Index nearest(const Routes& routes, Index from) const {
        Routes::Way best;
        for (const Spot& door : m_of.m_setting.doors(m_of.m_shelters[from])) {
            best = std::ranges::min(best, routes.from(door), {}, &Routes::Way::metres);
        }
        return best.door == none ? none : routes.door(best.door).shelter;
    }

    [[nodiscard]] Index nearest_with_room(Index from, Index party_size) {
        if (m_room[from] == 0) {
            m_routes.close({&from, 1});
        }
        Index next = nearest(m_routes, from);
        // The last few places of a shelter stay open for smaller parties.
        for (std::optional<Routes> own; next != none && m_room[next] < party_size; next = nearest(*own, from)) {
            (own ? *own : own.emplace(m_routes)).close({&next, 1});
        }
        return next;
    }

    const Evacuees& m_of;
    const std::vector<Departure>& m_departures;
    Routes m_routes;
    std::vector<Index> m_room;                      ///< By shelter.
    std::vector<std::optional<GoalIndex>> m_goals;  ///< By shelter.
    std::vector<Index> m_sizes;                     ///< By leader.
    std::vector<Index> m_places;                    ///< By leader: the shelter that admitted the party.
    std::vector<Index> m_aims;                      ///< By person: the shelter that they were sent on to.
    std::vector<bool> m_refused;                    ///< By leader.
};

Evacuees::Evacuees(const Setting& setting, const damage::Damage& damage, std::vector<Shelter> shelters,
                   const Field& field, const EvacuationOptions& options)
    : m_setting{setting},
      m_conditions{setting, damage},
      m_shelters{std::move(shelters)},
      m_field{field},
      m_options{options} {
    match_field();
    match_areas();
    m_inside = shelters_at_start(setting, m_conditions, m_shelters);
    m_cut_off = cut_off(setting, m_conditions, m_shelters);
    const Routes routes{setting, m_conditions, m_shelters};
    for (std::size_t building = 0; building < setting.town.buildings.size(); ++building) {
        const auto doors = setting.graph.entrances(building);
        const auto walk = [&](const Spot& door) { return routes.from(door).metres; };
        m_doors.push_back(with_room(doors.empty() ? setting.town.buildings[building].position
                                                  : std::ranges::min(doors, {}, walk).position));
    }
}

void Evacuees::match_field() {
    const Layout& layout = m_field.layout();
    const auto destroyed = ids_in_layer(layout, destroyed_layer);
    auto drawn = ids_in_layer(layout, refuge_layer);
    if (drawn.empty() || !layout.geotransform || !m_field.find_goal(refuge_goal)) {
        throw Error{"the field is not of a town's streets", remake_field};
    }
    m_goal = m_field.goal(refuge_goal);
    drawn.insert(destroyed.begin(), destroyed.end());
    std::set<std::string> wanted;
    for (const Shelter& shelter : m_shelters) {
        const std::string label = *wanted.insert(shelter_label(shelter)).first;
        if (shelter.kind == Shelter::Kind::building && destroyed.contains(label)) {
            m_conditions.destroyed[shelter.place] = true;
        } else if (!m_conditions.is_usable(shelter) && drawn.contains(label)) {
            throw Error{fmt::format("refuge {} is destroyed, but the field leads to it", label), remake_field};
        }
        if (shelter.capacity &&
            std::ranges::none_of(m_field.goals(), [](const Goal& goal) { return goal.name.starts_with("refuge:"); })) {
            throw Error{"the field was made for shelters without capacities", remake_field};
        }
    }
    if (drawn != wanted) {
        throw Error{fmt::format("the field leads to the refuges {}, but the scenario has {}",
                                listed(std::vector(drawn.begin(), drawn.end())),
                                listed(std::vector(wanted.begin(), wanted.end()))),
                    remake_field};
    }
    const auto blocked = ids_in_layer(layout, blocked_layer);
    const auto narrowed = ids_in_layer(layout, narrowed_layer);
    for (std::size_t road = 0; road < m_setting.widths.size(); ++road) {
        const std::string id = std::to_string(m_setting.town.roads[road].id);
        double& width = m_conditions.widths[road];
        if (blocked.contains(id)) {
            width = 0;
        } else if (width < m_setting.widths[road] && (width == 0 || !narrowed.contains(id))) {
            throw Error{fmt::format("road {} is {}, but not in the field", id, width == 0 ? "blocked" : "narrowed"),
                        remake_field};
        }
    }
}

void Evacuees::match_areas() {
    std::vector<std::pair<Point, Index>> doors;
    for (Index shelter = 0; shelter < m_shelters.size(); ++shelter) {
        const Shelter& site = m_shelters[shelter];
        for (const Spot& door : m_conditions.is_usable(site) ? m_setting.doors(site) : std::vector<Spot>{}) {
            doors.emplace_back(on_field(door.position), shelter);
        }
        if (site.kind == Shelter::Kind::road) {
            const Town::Road& road = m_setting.town.roads[site.place];
            doors.emplace_back(on_field(m_setting.town.nodes.empty() ? centroid(road.outline) : site.position),
                               shelter);
        }
    }
    for (const Polygon& area : m_field.goals()[m_goal].areas) {
        const auto gap = [middle = centroid(area)](const auto& door) { return distance(door.first, middle); };
        const auto door = std::ranges::min_element(doors, {}, gap);
        if (door == doors.end() || gap(*door) > 4) {
            throw Error{"the field's refuges do not lie where this map has them", "make the field from the same map"};
        }
        m_shelter_of_area.push_back(door->second);
    }
}

Point Evacuees::on_field(Point map_metres) const {
    const auto& transform = *m_field.layout().geotransform;
    const Point at = map_metres + (m_field.layout().crs.empty() ? Point{} : m_setting.town.georeference.origin);
    return Point{(at.x - transform[0]) / transform[1], (at.y - transform[3]) / transform[5]} *
           m_field.metres_per_pixel();
}

/// On the field: the point itself if a body fits there, or else the nearest within a step that does.
Point Evacuees::with_room(Point map_metres) const {
    constexpr double radius = Walker{}.radius;
    constexpr std::array<Point, 8> ways{
        {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {0.7, 0.7}, {-0.7, 0.7}, {-0.7, -0.7}, {0.7, -0.7}}};
    const Point point = on_field(map_metres);
    for (const double step : {0.0, 0.25, 0.5}) {
        for (const Point way : ways) {
            const Point tried = point + way * step;
            if (m_field.reachable(m_goal, tried) && m_field.wall_distance(tried, radius) >= radius) {
                return tried;
            }
        }
    }
    return point;
}

Point Evacuees::start_of(std::size_t civilian, std::size_t replication) const {
    const auto [kind, index] = m_setting.places[civilian];
    if (kind == Setting::Place::Kind::building) {
        return m_doors[index];
    }
    const Spot spot = m_setting.outdoor_spot(civilian, draws_of(civilian, m_options.seed, replication).fork("place"));
    const Point start = with_room(spot.position);
    if (m_field.reachable(m_goal, start) || m_cut_off[civilian] || spot.road == none) {
        return start;
    }
    // Debris covers that part of the road.
    const Segment& axis = m_setting.town.roads[spot.road].axis;
    return with_room((axis.from + axis.to) / 2);
}

std::vector<Trip> Evacuees::trips(std::size_t replication) const {
    std::vector<Trip> trips;
    for (const Departure& departure : draw_departures(m_setting, m_conditions, m_options, replication)) {
        const std::size_t person = trips.size();
        const bool inside = m_inside[person] != none && m_conditions.can_walk[person];
        trips.push_back({.position = start_of(person, replication),
                         .start = inside ? 0 : departure.start,
                         .walker = {.goal = m_goal, .speed = departure.speed},
                         .at_goal_already = inside,
                         .stays = m_cut_off[person] || !m_conditions.can_walk[person]});
    }
    return trips;
}

void Evacuees::run(RunOptions options, std::size_t replication, Reporter& reporter, Result& result) const {
    const std::vector<Departure> departures = draw_departures(m_setting, m_conditions, m_options, replication);
    result = {};
    result.gave_up.resize(departures.size());
    result.trips = trips(replication);
    result.shelters.assign(departures.size(), none);
    Admissions admissions{*this, departures};
    for (Index person = 0; person < departures.size(); ++person) {
        Trip& trip = result.trips[person];
        if (trip.at_goal_already && admissions.admit(person, m_inside[person])) {
            result.shelters[person] = m_inside[person];
        } else if (trip.at_goal_already) {
            trip.at_goal_already = false;
            trip.start = departures[person].start;
            result.gave_up[person] = !m_field.reachable(m_goal, trip.position);
        }
        result.walkers.push_back(departures[person].carried ? departures[person].leader : person);
        trip.stays = trip.stays || departures[person].carried;
    }
    options.walk_on = [&](AgentId person, Point position) -> std::optional<std::size_t> {
        const Index shelter = admissions.reached(person, position);
        if (admissions.admit(person, shelter)) {
            result.shelters[person] = shelter;
            return std::nullopt;
        }
        const auto goal = admissions.send_on(person, shelter, position);
        result.gave_up[person] = !goal;
        return goal;
    };
    result.run = run_crowd(m_field, result.trips, options, reporter);
    for (Index person = 0; person < departures.size(); ++person) {
        Outcome& outcome = result.run.outcomes[person];
        const Index walker = result.walkers[person];
        outcome = result.run.outcomes[walker];
        result.shelters[person] = result.shelters[walker];
        if (!m_conditions.can_walk[person]) {
            outcome.fate = Fate::cannot_walk;
        } else if (result.gave_up[walker]) {
            outcome.fate = Fate::no_room;
        }
        result.turned_away += admissions.was_refused(person) ? 1 : 0;
    }
}

}  // namespace evacuation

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
    const evacuation::Setting setting{town, scenario};
    const evacuation::Evacuees evacuees{setting, {}, evacuation::refuge_shelters(town, scenario), field, options};
    Evacuation plan;
    plan.trips = evacuees.trips();
    for (const evacuation::Shelter& refuge : evacuees.shelters()) {
        for (const evacuation::Spot& door : setting.doors(refuge)) {
            plan.doors.push_back({refuge.id, evacuees.on_field(door.position)});
        }
    }
    for (std::size_t person = 0; person < plan.trips.size(); ++person) {
        const bool inside = plan.trips[person].at_goal_already;
        plan.shelters.push_back(inside ? std::optional{scenario.civilians[person].place} : std::nullopt);
    }
    return plan;
}

}  // namespace scenario
