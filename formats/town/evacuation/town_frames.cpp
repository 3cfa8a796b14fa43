#include "formats/town/evacuation/town_frames.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <tuple>

#include "formats/town/evacuation/hazard_results.hpp"

namespace scenario::evacuation {
namespace {

using View = std::function<Point(Point)>;

std::vector<FrameTown::Damage> damage_shapes(const Evacuees& evacuees, const View& view) {
    using State = FrameTown::Damage::State;
    const Setting& setting = evacuees.setting();
    const Aftermath& aftermath = evacuees.aftermath();
    std::vector<FrameTown::Damage> shapes;
    const auto add = [&](State state, const auto& place) {
        if (place.outline.size() >= 3) {
            Polygon outline(place.outline.size());
            std::ranges::transform(place.outline, outline.begin(), view);
            shapes.push_back({state, std::to_string(place.id), outline});
        }
    };
    for (std::size_t building = 0; building < aftermath.buildings.size(); ++building) {
        if (const auto state = aftermath.buildings[building]; state >= quake::BuildingState::moderate) {
            add(quake::is_destroyed(state) ? State::collapsed : State::damaged, setting.town.buildings[building]);
        }
    }
    for (std::size_t road = 0; road < aftermath.widths.size(); ++road) {
        if (const double width = aftermath.widths[road]; width < setting.widths[road]) {
            add(width == 0 ? State::blocked : State::narrowed, setting.town.roads[road]);
        }
    }
    return shapes;
}

/// The people who come to one place and leave it.
class Presence {
public:
    void add(double from, std::optional<double> until) {
        if (until && next_tenth(*until) <= next_tenth(from)) {
            return;
        }
        ++m_people;
        ++m_changes[next_tenth(from)];
        if (until) {
            --m_changes[next_tenth(*until)];
        }
    }

    [[nodiscard]] std::size_t people() const { return m_people; }

    [[nodiscard]] std::vector<FrameTown::Mark::Step> steps() const {
        std::vector<FrameTown::Mark::Step> all;
        all.reserve(m_changes.size());
        std::ptrdiff_t present = 0;
        for (const auto& [seconds, change] : m_changes) {
            present += change;
            all.push_back({seconds, static_cast<std::size_t>(present)});
        }
        return all;
    }

private:
    /// Tenths of a second keep the header short.
    static double next_tenth(double seconds) { return std::ceil(seconds * 10) / 10; }

    std::size_t m_people{};
    std::map<double, std::ptrdiff_t> m_changes;
};

std::vector<FrameTown::Mark> marks_of(const Evacuees& evacuees, std::span<const Shelter> shelters, const Result& result,
                                      const View& view) {
    using State = FrameTown::Mark::State;
    const std::vector<std::optional<Point>> halts = halts_of_parties(evacuees, result);
    std::map<std::tuple<double, double, State>, Presence> places;
    const auto add = [&](Point at, State state, double from, std::optional<double> until) {
        places[{at.x, at.y, state}].add(from, until);
    };
    for (Index person = 0; person < result.people.size(); ++person) {
        const Point start = evacuees.start_of(person);
        const Index party = evacuees.party_of(person);
        const std::optional<Point> halt = party != none && !halts.empty() ? halts[party] : std::nullopt;
        const auto [time, shelter, outcome, turned_away] = result.people[person];
        if (outcome == Outcome::no_room) {
            add(shelter != none ? shelters[shelter].position : halt.value_or(start), State::no_room, time,
                std::nullopt);
        } else if (outcome == Outcome::caught || halt) {
            add(halt.value_or(start), outcome == Outcome::caught ? State::caught : State::cut_off, time, std::nullopt);
        }
        if (outcome == Outcome::caught && !halt) {
            add(start, state_before_caught(evacuees, person, result.people[person]), 0, time);
        } else if (outcome == Outcome::unfinished || time > 0) {
            add(start, State::indoors, 0, evacuees.parties()[party].time);
        } else if (outcome == Outcome::stayed) {
            add(start, State::stayed, 0, std::nullopt);
        } else if (outcome == Outcome::cut_off || outcome == Outcome::cannot_walk) {
            add(start, outcome == Outcome::cut_off ? State::cut_off : State::trapped, 0, std::nullopt);
        }
    }
    std::vector<FrameTown::Mark> marks;
    for (const auto& [place, presence] : places) {
        if (const auto [x, y, state] = place; presence.people() > 0) {
            marks.push_back({view({x, y}), state, presence.people(), presence.steps()});
        }
    }
    return marks;
}

}  // namespace

FrameTown::Mark::State state_before_caught(const Evacuees& evacuees, Index person, const Arrival& arrival) {
    using enum FrameTown::Mark::State;
    const Index party = evacuees.party_of(person);
    return party == none ? trapped : arrival.time <= evacuees.parties()[party].time ? indoors : cut_off;
}

FrameTown frame_town(const Evacuees& evacuees, std::span<const Shelter> shelters, const Result& result,
                     const View& view) {
    FrameTown town;
    town.marks = marks_of(evacuees, shelters, result, view);
    town.damage = damage_shapes(evacuees, view);
    for (const Shelter& shelter : shelters) {
        if (shelter.kind == Shelter::Kind::ground) {
            continue;
        }
        const std::string name = shelter.name.empty() ? std::to_string(shelter.id) : shelter.name;
        const bool is_usable = evacuees.aftermath().is_usable(shelter);
        town.shelters.push_back({name, view(shelter.position), is_usable ? shelter.capacity : 0, !is_usable});
    }
    return town;
}

void count_people(const Admissions& admissions, std::size_t walking, Frame& frame) {
    using enum Outcome;
    frame.counts = {.indoors = admissions.count(unfinished) - walking,
                    .walking = walking,
                    .safe = admissions.count(safe),
                    .cut_off = admissions.count(cut_off),
                    .trapped = admissions.count(cannot_walk),
                    .no_room = admissions.count(no_room),
                    .stayed = admissions.count(stayed)};
    frame.shelters.resize(admissions.shelters().size());
    std::ranges::transform(admissions.shelters(), frame.shelters.begin(), &ShelterUse::people);
}

}  // namespace scenario::evacuation
