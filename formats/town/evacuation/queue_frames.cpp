#include "formats/report/frames/frames.hpp"

#include <algorithm>
#include <cmath>

#include "formats/town/evacuation/outputs.hpp"
#include "formats/town/evacuation/town_frames.hpp"
#include "libscenario/pedestrian/crowd/density.hpp"
#include "libscenario/town/evacuation/observer.hpp"

namespace scenario::evacuation {
namespace {

/// If more people than this leave, a frame shows a sample, and the crowding of each road.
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

}  // namespace

void write_frames(std::ostream& out, const QueueModel& model, std::span<const Shelter> shelters, double frame_seconds) {
    const Setting& setting = model.evacuees().setting();
    const TownView view{setting.town};
    FrameHeader header{.frame_seconds = frame_seconds};
    FrameTown& town = header.town.emplace(frame_town(model.evacuees(), shelters, model.run(shelters), view));
    std::size_t leaving = 0;
    for (const Party& party : model.evacuees().parties()) {
        leaving += party.people;
    }
    const std::size_t one_in = std::max<std::size_t>(1, (leaving + most_shown - 1) / most_shown);
    for (std::size_t road = 0; road < setting.town.roads.size() && one_in > 1; ++road) {
        town.streets.push_back({view(setting.graph.axis(road).from), view(setting.graph.axis(road).to)});
    }
    FrameWriter writer{out, view.layout(), header};

    const auto see = [&](const Snapshot& snapshot, const Admissions& admissions) {
        Frame frame{.seconds = snapshot.time};
        for (const Snapshot::Walker& walker : snapshot.walkers) {
            if (walker.person % one_in == 0) {
                frame.passengers.push_back(
                    {std::to_string(walker.person + 1), view(walker.position),
                     walker.queueing ? FramePassenger::State::queueing : FramePassenger::State::walking});
            }
        }
        count_people(admissions, snapshot.walkers.size(), frame);
        for (const double density : std::span{snapshot.densities}.first(town.streets.size())) {
            frame.street_levels += density > 0 ? static_cast<char>('A' + crowd::level_of_service(density)) : '.';
        }
        writer.write(frame);
    };
    static_cast<void>(model.run(shelters, {frame_seconds, see}));
}

}  // namespace scenario::evacuation
