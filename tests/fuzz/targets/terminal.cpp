#include <scenario/formats/field.hpp>
#include <scenario/formats/layout.hpp>

#include "formats/pedestrian/crowd/agents.hpp"
#include "formats/pedestrian/field/container.hpp"
#include "formats/pedestrian/layout/gate_names.hpp"
#include "formats/pedestrian/layout/legend.hpp"
#include "tests/fuzz/targets/readers.hpp"

namespace scenario::fuzz {
namespace {

/// 10 m square, with an entrance, an exit, and gates 1 and 2.
const Field& small_hall() {
    static const Field hall = [] {
        const auto square = [](double x, double y, double side) {
            return Polygon{{x, y}, {x + side, y}, {x + side, y + side}, {x, y + side}};
        };
        Layout plan{.contour = square(0, 0, 10),
                    .goals = {{"entrance", {square(1, 1, 2)}}, {"exit", {square(1, 7, 2)}}},
                    .metres_per_pixel = 1};
        plan.gates.shapes = {{square(7, 1, 2), "1"}, {square(7, 7, 2), "2"}};
        return build_field(plan, {});
    }();
    return hall;
}

void walk_about(const Field& floor) {
    Random random{1, "fuzz"};
    for (GoalIndex goal = 0; goal < floor.goals().size(); ++goal) {
        const GoalIndex from = (goal + 1) % floor.goals().size();
        if (floor.goals()[from].areas.empty() || !floor.middle(from)) {
            continue;
        }
        const Point start = floor.random_point(from, random);
        static_cast<void>(floor.path(start, goal));
        static_cast<void>(floor.way_in(goal, start));
        static_cast<void>(floor.wall_distance(start, 2));
        static_cast<void>(floor.on_floor(start));
    }
}

}  // namespace

void layout(const Source& input) {
    const Layout read = read_layout(input, silence());
    const Source copy = written([&](std::ostream& out) { write_layout(out, read); });
    must_accept([&] { static_cast<void>(read_layout(copy, silence())); });
}

void legend(const Source& input) {
    static_cast<void>(complete_legend(scenario::layout::read_legend(input)));
}

void gate_names(const Source& input) {
    Layer gates = small_hall().layout().gates;
    name_gates(gates, scenario::layout::read_gate_names(input, silence()));
}

/// The parts are the sections before they are packed, since no mutation would get past the checksum.
/// An input of one part is taken as a whole file.
void field(const Source& input) {
    const auto parts = parts_of(input, 1);
    std::vector<std::span<const std::uint8_t>> sections;
    sections.reserve(parts.size());
    for (const Source& part : parts) {
        sections.emplace_back(reinterpret_cast<const std::uint8_t*>(part.bytes.data()), part.bytes.size());
    }
    const Field floor = read_field(parts.size() == 1 ? input : written([&](std::ostream& out) {
        field::write_sections(out, field::field_version, sections);
    }));
    static_cast<void>(written([&](std::ostream& out) { write_distances(out, floor); }));
    for (LevelIndex level = 0; level < floor.level_count(); ++level) {
        walk_about(floor.level(level));
    }
}

void agents(const Source& input) {
    const crowd::Agents read = crowd::read_agents(input, small_hall(), 1, silence());
    for (AgentId id = 0; id < read.trips.size(); ++id) {
        static_cast<void>(read.names[id]);
    }
}

}  // namespace scenario::fuzz
