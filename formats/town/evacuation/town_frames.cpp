#include "formats/town/evacuation/town_frames.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <tuple>

namespace scenario::evacuation {

std::vector<FrameTown::Damage> damage_shapes(const Town& town, const Conditions& conditions,
                                             const damage::Damage& damage,
                                             const std::function<Polygon(const Polygon&)>& view) {
    using State = FrameTown::Damage::State;
    std::vector<FrameTown::Damage> shapes;
    const auto add = [&](State state, const auto& place) {
        if (place.outline.size() >= 3) {
            const Polygon outline = view(place.outline);
            shapes.push_back({state, std::to_string(place.id), outline});
        }
    };
    for (const auto& building : damage.buildings) {
        if (building.state >= damage::BuildingState::moderate) {
            add(conditions.destroyed[building.index] ? State::collapsed : State::damaged,
                town.buildings[building.index]);
        }
    }
    for (const auto& road : damage.roads) {
        add(conditions.widths[road.index] == 0 ? State::blocked : State::narrowed, town.roads[road.index]);
    }
    return shapes;
}

FrameTown frame_town(const Evacuees& evacuees, const damage::Damage& damage) {
    using State = FrameTown::Mark::State;
    const Setting& setting = evacuees.setting();
    FrameTown town;
    town.damage = damage_shapes(setting.town, evacuees.conditions(), damage, [&](Polygon outline) {
        std::ranges::for_each(outline, [&](Point& point) { point = evacuees.on_field(point); });
        return outline;
    });
    for (const Shelter& shelter : evacuees.shelters()) {
        const std::string name = shelter.name.empty() ? std::to_string(shelter.id) : shelter.name;
        town.shelters.push_back({name, evacuees.on_field(shelter.position), shelter.capacity});
    }
    const std::vector<Trip> trips = evacuees.trips();
    std::map<std::tuple<double, double, State>, std::size_t> places;
    for (std::size_t person = 0; person < trips.size(); ++person) {
        const Trip& trip = trips[person];
        if (trip.at_goal_already) {
            continue;
        }
        const auto [kind, index] = setting.places[person];
        const Point at = kind == Setting::Place::Kind::building
                             ? evacuees.on_field(setting.town.buildings[index].position)
                             : trip.position;
        const State staying = evacuees.conditions().can_walk[person] ? State::cut_off : State::trapped;
        const State state = trip.stays ? staying : State::indoors;
        const auto [place, is_new] = places.try_emplace({at.x, at.y, state}, town.marks.size());
        FrameTown::Mark& mark =
            is_new ? town.marks.emplace_back(FrameTown::Mark{at, state}) : town.marks[place->second];
        ++mark.people;
        if (!trip.stays) {
            mark.until_seconds = std::max(mark.until_seconds.value_or(0), trip.start);
        }
    }
    return town;
}

void count_people(const Evacuees& evacuees, const Evacuees::Result& so_far, Frame& frame) {
    FrameCounts& counts = frame.counts.emplace();
    frame.shelters.assign(evacuees.shelters().size(), 0);
    for (std::size_t person = 0; person < so_far.trips.size(); ++person) {
        const Index walker = so_far.walkers[person];
        if (!evacuees.conditions().can_walk[person]) {
            ++counts.trapped;
        } else if (so_far.shelters[walker] != none) {
            ++counts.safe;
            ++frame.shelters[so_far.shelters[walker]];
        } else if (so_far.gave_up[walker]) {
            ++counts.no_room;
        } else if (so_far.trips[walker].stays) {
            ++counts.cut_off;
        } else {
            ++(so_far.trips[walker].start > frame.seconds ? counts.indoors : counts.walking);
        }
    }
}

}  // namespace scenario::evacuation
