#include <scenario/crowd.hpp>
#include <scenario/field.hpp>
#include <scenario/formats/field.hpp>
#include <scenario/formats/layout.hpp>
#include <scenario/layout.hpp>

#include <sstream>

#include "client.hpp"

using namespace scenario;

Layout corridor() {
    Layout layout{rectangle({0, 0}, {20, 4}), {}, ImageSize{20, 4}};
    layout.metres_per_pixel = 1;
    layout.gates.shapes.push_back(Shape{rectangle({18, 0}, {20, 4}), "1", false});
    layout.goals.push_back(Goal{"exit", {rectangle({0, 0}, {2, 4})}});
    add_goal_point(layout, "entrance", {3, 2});
    return layout;
}

namespace {

void use_field(const Field& field, GoalIndex exit) {
    const Point start{12, 2};
    const Cell cell = field.cell_at(start);
    const Heading heading = field.heading(exit, cell);
    check(cell != no_cell && heading.reachable() && !heading.at_goal() && heading.x() < -0.9 &&
              std::abs(heading.y()) < 0.5 && field.direction(exit, heading, start) == heading.direction() &&
              field.clearance(cell) > 1,
          "Heading");
    check(field.reached(exit, {1, 2}) == 0 && norm(field.way_in(exit, {2.1, 2})) > 0 && field.reachable(exit, start) &&
              field.walls().size() >= 4 && field.bounds().width() >= 20 && field.on_floor(start) &&
              field.wall_distance(start, 5) == 2 && field.in_sight(start, {1, 1}) && field.cell_count() > 1000,
          "Field");
    Random random{1, "client"};
    check(field.path(start, exit).size() >= 2 && std::abs(field.distance_from(start, exit).value() - 10) < 1.2 &&
              field.middle(exit, 0)->x < 2 && field.random_point(exit, random, 0.2, 0).x < 2,
          "paths");

    std::ostringstream out;
    write_field(out, field);
    const Source file{"field", out.str()};
    const FieldSummary summary = read_field_summary(file);
    write_distances(out, summary);
    check(file.bytes.size() < field_limit_bytes && read_field(file).cell_count() == field.cell_count() &&
              summary.metres_per_pixel() == 1 && summary.cell_metres() == summary.options().cell_metres &&
              summary.goals().size() == 3 && summary.layout().gates.shapes.size() == 1 &&
              summary.distance(exit, summary.find_goal(gate_goal_name("1")).value()) > 15,
          "field files");
}

void use_crowd(const Field& field, GoalIndex exit, Reporter& reporter) {
    Forces forces = preset_forces(Preset::design);
    for (const auto constant :
         {&Forces::time_step,     &Forces::range,           &Forces::speed_cap,      &Forces::relaxation_time,
          &Forces::repulsion,     &Forces::repulsion_range, &Forces::wall_push,      &Forces::time_gap,
          &Forces::headway_width, &Forces::oncoming_width,  &Forces::oncoming_slack, &Forces::creep_speed,
          &Forces::anisotropy,    &Forces::caution,         &Forces::footing,        &Forces::stiffness,
          &Forces::sidestep,      &Forces::keep_right,      &Forces::overtaking,     &Forces::detour,
          &Forces::giving_way,    &Forces::wall_repulsion,  &Forces::wall_range,     &Forces::spreading,
          &Forces::noise,         &Forces::patience}) {
        forces.*constant = preset_forces(Preset::brisk).*constant;
    }
    check(Forces{0.05, 3}.range == 3 && paper_forces().time_step > 0 &&
              draw_free_speed({1, "client"}) > Walker::min_speed,
          "Forces");

    Crowd crowd{field, forces, 1};
    crowd.skip_to(5);
    const Walker walker{exit, adult_speed, 0.2, AtGoal::leave};
    crowd.add(1, {12, 2}, walker);
    crowd.add_in_goal(2, field.goal("gate:1"), walker);
    crowd.step();
    crowd.hold(1);
    crowd.release(1);
    crowd.redirect(1, exit, AtGoal::wait);
    crowd.remove(2);
    const AgentState state = crowd.find(1).value();
    check(crowd.step().empty() && crowd.time() > 5 && crowd.size() + crowd.queued() == 1 && !crowd.idle() &&
              crowd.agent_steps() > 0 && crowd.agents()[0].id == 1 && state.walked >= 0 && state.velocity.x <= 0,
          "Crowd");

    int observed = 0;
    const std::vector trips{Trip{{12, 2}, 0, walker, false}};
    const RunResult result =
        run_crowd(field, trips, RunOptions{forces, 1, 60, [&](const Crowd&) { ++observed; }}, reporter);
    const Outcome outcome = result.outcomes[0];
    check(result.count(Fate::arrived) == 1 && std::abs(outcome.time - 10 / adult_speed) < 1.5 &&
              outcome.position.x < 3 && observed > 0 && result.end_time > 0 && result.agent_steps > 0,
          "run_crowd");
}

}  // namespace

void use_floors(Reporter& reporter) {
    Layout layout = corridor();
    layout.objects.push_back(Layer{"post", {Shape{rectangle({6, 0}, {7, 0.5}), "p"}}, Colour{1, 2, 3}, true, false});
    pair_planes(layout);
    std::ostringstream out;
    write_layout(out, layout);
    layout = read_layout({"layout.json", out.str()}, reporter);
    check(obstacles(layout).size() == 1 && find_goal(layout, "exit") != nullptr, "Layout");

    const Field field = build_field(layout, FieldOptions{0.25, PathCost::clearance, 0.5, 0.4}, reporter);
    use_field(field, field.goal("exit"));
    use_crowd(field, field.goal("exit"), reporter);
}
