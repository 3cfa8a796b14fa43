#include "libscenario/town/evacuation/crowd_model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "libscenario/base/core/words.hpp"
#include "libscenario/town/evacuation/refuges.hpp"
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

/// The admissions know what became of each party, and the crowd when each of its people got there, if they did.
void reconcile(scenario::Outcome& walker, Arrival& arrival) {
    if (arrival.outcome == Outcome::safe && walker.fate == Fate::arrived) {
        arrival.time = walker.time;
    } else if (arrival.outcome != Outcome::safe && arrival.outcome != Outcome::unfinished) {
        walker.fate = arrival.outcome == Outcome::cut_off ? Fate::unreachable : Fate::withdrawn;
    } else if (walker.fate == Fate::stuck || walker.fate == Fate::unfinished) {
        arrival = {.turned_away = arrival.turned_away};
    } else {
        // The street graph has a way, but no body fits through it.
        walker.fate = Fate::unreachable;
        arrival = {.outcome = Outcome::cut_off, .turned_away = arrival.turned_away};
    }
}

}  // namespace

CrowdModel::CrowdModel(const Town& town, const Scenario& scenario, const Field& field, const EvacuationOptions& options,
                       const Situation& situation)
    : m_setting{town, scenario},
      m_aftermath{m_setting, damage_of(situation, town)},
      m_shelters{shelters_of(situation, town, scenario)},
      m_field{field},
      m_options{options} {
    match_shelters();
    match_roads();
    match_areas();
    const Routes routes{m_setting, m_aftermath, m_shelters};
    for (std::size_t building = 0; building < town.buildings.size(); ++building) {
        const auto doors = m_setting.graph.entrances(building);
        const auto walk = [&](const Spot& door) { return routes.from(door).metres; };
        m_doors.push_back(
            with_room(doors.empty() ? town.buildings[building].position : std::ranges::min(doors, {}, walk).position));
    }
}

void CrowdModel::match_shelters() {
    const Layout& layout = m_field.layout();
    const auto destroyed = ids_in_layer(layout, destroyed_layer);
    auto drawn = ids_in_layer(layout, refuge_layer);
    drawn.insert(destroyed.begin(), destroyed.end());
    if (drawn.empty() || !layout.geotransform || !m_field.find_goal(refuge_goal)) {
        throw Error{"the field is not of a town's streets", remake_field};
    }
    m_goal = m_field.goal(refuge_goal);
    std::set<std::string> wanted;
    for (const Shelter& shelter : m_shelters) {
        const std::string label = *wanted.insert(shelter_label(shelter)).first;
        if (const bool is_usable = m_aftermath.is_usable(shelter); drawn.contains(label) &&
                                                                   shelter.kind == Shelter::Kind::building &&
                                                                   is_usable == destroyed.contains(label)) {
            throw Error{fmt::format("refuge {} is {}", label,
                                    is_usable ? "destroyed in the field, but not in this run"
                                              : "destroyed or on fire, but the field leads to it"),
                        remake_field};
        }
        if (shelter.capacity && m_aftermath.is_usable(shelter) && has_way_in(m_setting, m_aftermath, shelter) &&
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
}

void CrowdModel::match_roads() {
    const auto closed = ids_in_layer(m_field.layout(), blocked_layer);
    const auto blocked = ids_in_layer(m_field.layout(), debris_layer);
    std::map<std::string, std::string> narrowed;  // The label of each ID.
    for (const std::string& label : ids_in_layer(m_field.layout(), narrowed_layer)) {
        narrowed[label.substr(0, label.find(' '))] = label;
    }
    for (std::size_t road = 0; road < m_setting.widths.size(); ++road) {
        const std::string id = std::to_string(m_setting.town.roads[road].id);
        double& width = m_aftermath.widths[road];
        if (closed.contains(id)) {
            m_field_closes_roads = m_field_closes_roads || width > 0;
            width = 0;
            continue;
        }
        std::string here = "whole";
        if (width < m_setting.widths[road]) {
            here = width > 0 ? "narrowed" + narrowed_label(m_setting.town.roads[road].id, width).substr(id.size())
                             : "blocked";
        }
        std::string there = blocked.contains(id) ? "blocked" : "whole";
        if (narrowed.contains(id)) {
            there = "narrowed" + narrowed.at(id).substr(id.size());
        }
        if (!here.starts_with(there)) {
            throw Error{fmt::format("the field was made for other damage: road {} is {} in it, but {} in this run", id,
                                    there, here),
                        remake_field};
        }
    }
}

void CrowdModel::match_areas() {
    if (std::ranges::none_of(m_shelters, [&](const Shelter& shelter) {
            return m_aftermath.is_usable(shelter) && has_way_in(m_setting, m_aftermath, shelter);
        })) {
        return;
    }
    std::vector<std::pair<Point, Index>> doors;
    for (Index shelter = 0; shelter < m_shelters.size(); ++shelter) {
        const Shelter& site = m_shelters[shelter];
        for (const Spot& door : m_aftermath.is_usable(site) ? m_setting.doors(site) : std::vector<Spot>{}) {
            // A field of release 0.1 has its goal at the door.
            doors.emplace_back(on_field(door.position), shelter);
            doors.emplace_back(on_field(m_setting.forecourt(site, door).middle), shelter);
        }
        if (site.kind == Shelter::Kind::road) {
            doors.emplace_back(on_field(centroid(m_setting.town.roads[site.place].outline)), shelter);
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

Point CrowdModel::on_field(Point map_metres) const {
    const auto& transform = *m_field.layout().geotransform;
    const Point at = map_metres + (m_field.layout().crs.empty() ? Point{} : m_setting.town.georeference.origin);
    return Point{(at.x - transform[0]) / transform[1], (at.y - transform[3]) / transform[5]} *
           m_field.metres_per_pixel();
}

/// On the field: the point itself if a body fits there, or else the nearest within a step that does.
Point CrowdModel::with_room(Point map_metres) const {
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

CrowdModel::Run::Run(const CrowdModel& model, std::size_t replication)
    : m_model{model},
      m_evacuees{model.m_setting, model.m_aftermath, model.m_options, replication},
      m_admissions{m_evacuees, model.m_shelters},
      m_party_aims(m_evacuees.parties().size(), none),
      m_aims(model.m_setting.places.size(), none) {
    for (Index person = 0; person < m_aims.size(); ++person) {
        const Index number = m_evacuees.party_of(person);
        const Party party = number != none ? m_evacuees.parties()[number] : Party{.pace = 1, .first_person = person};
        const Outcome outcome = m_admissions.arrival(party).outcome;
        m_trips.push_back({.position = start_of(person, outcome == Outcome::unfinished),
                           .start = outcome == Outcome::safe ? 0 : party.time,
                           .walker = {.goal = model.m_goal, .speed = 1.0 / party.pace},
                           .at_goal_already = outcome == Outcome::safe,
                           .stays = outcome != Outcome::unfinished || model.m_shelter_of_area.empty()});
    }
}

Point CrowdModel::Run::start_of(Index person, bool walks) const {
    if (const auto [kind, index] = m_model.m_setting.places[person]; kind == Setting::Place::Kind::building) {
        return m_model.m_doors[index];
    }
    Spot own;
    const Spot spot = m_evacuees.spots_of(person, own).front();
    const Point start = m_model.with_room(spot.position);
    if (!walks || spot.road == none || m_model.m_field.reachable(m_model.m_goal, start)) {
        return start;
    }
    // Debris covers that part of the road.
    const Segment& axis = m_model.m_setting.town.roads[spot.road].axis;
    return m_model.with_room((axis.from + axis.to) / 2);
}

std::optional<GoalIndex> CrowdModel::Run::reach_shelter(Index person, Point position, double time) {
    const Field& field = m_model.m_field;
    const Index number = m_evacuees.party_of(person);
    Party party = m_evacuees.parties()[number];
    party.time = time;
    const Index here = m_aims[person] != none
                           ? m_aims[person]
                           : m_model.m_shelter_of_area[field.reached(m_model.m_goal, position).value_or(0)];
    // The first of a party to come to a shelter asks for all of them, and the others follow.
    Index& aim = m_party_aims[number];
    if (m_admissions.arrival(party).outcome == Outcome::unfinished && (aim == none || aim == here)) {
        const std::vector<Spot> doors = m_model.m_setting.doors(m_model.m_shelters[here]);
        const auto rank = [&](const Spot& spot) {
            return std::pair{m_model.m_aftermath.is_open(m_model.m_setting.graph, spot) ? 0 : 1,
                             distance(m_model.on_field(spot.position), position)};
        };
        const Spot door = std::ranges::min(doors, {}, rank);
        const Routes* onward = m_admissions.arrive(party, here, door);
        aim = onward != nullptr ? onward->door(onward->from(door).door).shelter : here;
    }
    if (aim == here || m_admissions.arrival(party).outcome == Outcome::no_room) {
        return std::nullopt;
    }
    m_aims[person] = aim;
    const auto goal = field.find_goal(shelter_goal(m_model.m_shelters[aim]));
    return goal && field.reachable(*goal, position) ? goal : std::nullopt;
}

Evacuation::Walk CrowdModel::Run::walk(RunOptions options, Reporter& reporter) {
    std::vector<Trip> trips = m_trips;
    for (Index person = 0; person < trips.size(); ++person) {
        trips[person].stays = trips[person].stays || m_evacuees.is_carried(person);
    }
    double now = 0;
    options.observe = [&now, observe = std::move(options.observe)](const Crowd& crowd) {
        now = crowd.time();
        if (observe) {
            observe(crowd);
        }
    };
    options.walk_on = [&](AgentId person, Point position) { return reach_shelter(person, position, now); };
    Evacuation::Walk walk{m_trips, run_crowd(m_model.m_field, trips, options, reporter)};
    walk.result = m_admissions.result();
    for (Index person = 0; person < trips.size(); ++person) {
        auto& own = walk.crowd.outcomes[person];
        if (m_evacuees.is_carried(person)) {
            own = walk.crowd.outcomes[m_evacuees.parties()[m_evacuees.party_of(person)].first_person];
        }
    }
    for (Index person = 0; person < trips.size(); ++person) {
        reconcile(walk.crowd.outcomes[person], walk.result.people[person]);
    }
    return walk;
}

}  // namespace evacuation

Evacuation::Walk Evacuation::walk(const RunOptions& options, std::size_t replication, Reporter& reporter) const {
    return evacuation::CrowdModel::Run{*model, replication}.walk(options, reporter);
}

Evacuation plan_evacuation(const Town& town, const Scenario& scenario, const Field& field,
                           const EvacuationOptions& options, const Situation& situation) {
    const auto model = std::make_shared<const evacuation::CrowdModel>(town, scenario, field, options, situation);
    return {evacuation::CrowdModel::Run{*model, 0}.trips(), model};
}

}  // namespace scenario
