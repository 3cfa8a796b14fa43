#include "formats/report/frames/frames.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <ranges>
#include <utility>

#include "formats/town/evacuation/outputs.hpp"
#include "formats/town/evacuation/town_frames.hpp"
#include "libscenario/pedestrian/crowd/density.hpp"

namespace scenario::evacuation {
namespace {

/// Of a larger population, a frame shows a sample, and the crowding of each road.
constexpr std::size_t most_shown = 10'000;

/// From map metres, with y north, to layout metres, with y south.
class TownView {
public:
    explicit TownView(const Town& town) : m_town{town}, m_box{bounding_box(town)} {}

    [[nodiscard]] Point operator()(Point point) const {
        return {point.x - m_box.min.x + border, m_box.max.y - point.y + border};
    }

    [[nodiscard]] Polygon operator()(Polygon outline) const {
        for (Point& point : outline) {
            point = (*this)(point);
            point = {std::round(point.x * 100) / 100, std::round(point.y * 100) / 100};
        }
        return outline;
    }

    /// It is only to look at: the floor is the whole sheet.
    [[nodiscard]] Layout layout() const {
        Layout layout;
        layout.contour = rectangle({}, {m_box.width() + 2 * border, m_box.height() + 2 * border});
        layout.metres_per_pixel = 1;
        const auto add = [&](const char* name, Colour colour, const auto& places) {
            Layer& layer = layout.items.emplace_back(Layer{.name = name, .colour = colour});
            for (const auto& place : places) {
                if (place.outline.size() >= 3) {
                    layer.shapes.push_back({(*this)(place.outline), std::to_string(place.id), true});
                }
            }
        };
        add("buildings", {190, 180, 165}, m_town.buildings);
        layout.items.back().fill = false;
        add("roads", {200, 204, 210}, m_town.roads);
        return layout;
    }

private:
    static constexpr double border = 5;

    const Town& m_town;
    Box m_box;
};

std::vector<FrameTown::Mark> marks_of(const QueueModel& model, const QueueResult& result,
                                      std::span<const Shelter> shelters, const TownView& view) {
    using State = FrameTown::Mark::State;
    const Setting& setting = model.setting();
    std::map<std::pair<Index, State>, FrameTown::Mark> of_buildings;
    std::vector<FrameTown::Mark> marks;
    const auto add = [&](Index person, State state, std::size_t people, std::optional<double> until) {
        if (const auto [kind, place] = setting.places[person]; kind == Setting::Place::Kind::building) {
            const Point at = view(setting.town.buildings[place].position);
            auto& mark = of_buildings.try_emplace({place, state}, FrameTown::Mark{at, state}).first->second;
            mark.people += people;
            mark.until_seconds = until;
        } else {
            Spot own;
            marks.push_back({view(model.spots_of(person, own).front().position), state, people, 0, until});
        }
    };
    for (const Party& party : model.parties()) {
        const Arrival& arrival = result.people[party.first_person];
        if (arrival.ending == Ending::cut_off) {
            add(party.first_person, State::cut_off, party.people, std::nullopt);
        } else if (arrival.ending != Ending::safe || arrival.time > 0) {
            add(party.first_person, State::indoors, party.people, party.time);
        }
    }
    std::map<Index, FrameTown::Mark> outside_shelters;
    for (Index person = 0; person < result.people.size(); ++person) {
        if (const Arrival& arrival = result.people[person]; arrival.ending == Ending::cannot_walk) {
            add(person, State::trapped, 1, std::nullopt);
        } else if (arrival.ending == Ending::no_room) {
            const FrameTown::Mark first{view(shelters[arrival.shelter].position), State::no_room};
            auto& mark = outside_shelters.try_emplace(arrival.shelter, first).first->second;
            mark.from_seconds = mark.people++ == 0 ? arrival.time : std::min(mark.from_seconds, arrival.time);
        }
    }
    std::ranges::copy(of_buildings | std::views::values, std::back_inserter(marks));
    std::ranges::copy(outside_shelters | std::views::values, std::back_inserter(marks));
    return marks;
}

}  // namespace

void write_frames(std::ostream& out, const QueueModel& model, std::span<const Shelter> shelters,
                  const damage::Damage& damage, double frame_seconds) {
    const TownView view{model.setting().town};
    FrameHeader header{.frame_seconds = frame_seconds};
    FrameTown& town = header.town.emplace();
    town.marks = marks_of(model, model.run(shelters), shelters, view);
    town.damage = damage_shapes(model.setting().town, model.conditions(), damage, view);
    for (const Shelter& shelter : shelters) {
        town.shelters.push_back({shelter.name.empty() ? std::to_string(shelter.id) : shelter.name,
                                 view(shelter.position), shelter.capacity});
    }
    const std::size_t one_in = (model.setting().places.size() + most_shown - 1) / most_shown;
    const StreetGraph& graph = model.setting().graph;
    for (std::size_t road = 0; road < model.setting().town.roads.size() && one_in > 1; ++road) {
        const auto ends = graph.junctions_of(road);
        const auto [from, to] = ends.size() < 2 ? model.setting().town.roads[road].axis
                                                : Segment{graph.position(ends[0]), graph.position(ends[1])};
        town.streets.push_back({view(from), view(to)});
    }
    FrameWriter writer{out, view.layout(), header};

    const auto see = [&](const Snapshot& snapshot) {
        Frame frame{.seconds = snapshot.time};
        for (const Snapshot::Walker& walker : snapshot.walkers) {
            if (walker.person % one_in == 0) {
                frame.passengers.push_back(
                    {std::to_string(walker.person + 1), view(walker.position),
                     walker.queueing ? FramePassenger::State::queueing : FramePassenger::State::walking});
            }
        }
        const auto& [safe, cut_off, no_room, cannot_walk] = snapshot.ended;
        frame.counts = {snapshot.not_started, snapshot.walkers.size(), safe, cut_off, cannot_walk, no_room};
        for (const ShelterUse& shelter : snapshot.shelters) {
            frame.shelters.push_back(shelter.people);
        }
        for (const double density : std::span{snapshot.densities}.first(town.streets.size())) {
            frame.street_levels += density > 0 ? static_cast<char>('A' + crowd::level_of_service(density)) : '.';
        }
        writer.write(frame);
    };
    static_cast<void>(model.run(shelters, {frame_seconds, see}));
}

}  // namespace scenario::evacuation
