#include "libscenario/pedestrian/field/build.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <set>

#include "libscenario/base/core/parallel.hpp"
#include "libscenario/base/core/words.hpp"
#include "libscenario/pedestrian/field/floor.hpp"

namespace scenario {
namespace field {
namespace {

void check_options(const FieldOptions& options) {
    if (!(options.cell_metres >= least_cell_metres && options.cell_metres <= most_cell_metres)) {
        throw Error{fmt::format("a cell of {} m is not between {} and {} m", options.cell_metres, least_cell_metres,
                                most_cell_metres)};
    }
    if (!(options.clearance_metres >= 0 && options.clearance_metres <= 5 && options.body_metres >= 0 &&
          options.body_metres <= 5)) {
        throw Error{"the clearance and the body's width must be between 0 and 5 m"};
    }
}

void check_completeness(const Layout& layout) {
    std::vector<Diagnostic> faults;
    if (!(layout.metres_per_pixel.value_or(0) > 0)) {
        faults.push_back(
            {.message = "the layout has no scale", .advice = "give the metres that a pixel spans with `scale` M"});
    }
    for (const char* name : {"entrance", "exit"}) {
        if (!layout.gates.shapes.empty() && find_goal(layout, name) == nullptr) {
            faults.push_back({.message = fmt::format("the layout has gates but no {}", name),
                              .advice = fmt::format("give its place in pixels with `{}` X,Y", name)});
        }
    }
    if (layout.gates.shapes.empty() && layout.goals.empty()) {
        faults.push_back({.message = "the layout has no gate and no goal",
                          .advice = "give a place to walk to with `exit` X,Y, or add \"goals\" to the layout"});
    }
    if (!faults.empty()) {
        throw Error{std::move(faults)};
    }
}

void check_goal_names(const std::vector<Goal>& goals) {
    if (goals.size() > most_goals) {
        throw Error{fmt::format("the layout has {} gates and goals, and the limit is {}", goals.size(), most_goals),
                    "one goal can have many areas"};
    }
    std::set<std::string_view> names;
    for (const Goal& goal : goals) {
        if (!names.insert(goal.name).second) {
            throw Error{fmt::format("two goals are named {}", in_quotes(goal.name)),
                        "give each gate and goal its own name"};
        }
    }
}

void check_coordinates(const FieldData& field) {
    const auto check = [](const Polygon& outline, double scale) {
        for (const Point point : outline) {
            if (!(norm(point * scale) <= most_coordinate_metres)) {
                throw Error{fmt::format("the layout has a point {:.3g} m from its origin, and the limit is {:g} m",
                                        norm(point * scale), most_coordinate_metres),
                            "check the scale, which is in metres per pixel"};
            }
        }
    };
    check(field.layout.contour, *field.layout.metres_per_pixel);
    for (const Polygon* obstacle : obstacles(field.layout)) {
        check(*obstacle, *field.layout.metres_per_pixel);
    }
    for (const Goal& goal : field.goals) {
        for (const Polygon& area : goal.areas) {
            check(area, 1);
        }
    }
}

/// To two significant figures.
double rounded_up(double value) {
    const double unit = std::pow(10.0, std::floor(std::log10(value)) - 1);
    return std::ceil(value / unit) * unit;
}

void check_size(const std::vector<Polygon>& rings, double cell_metres, std::size_t goal_count) {
    Box bounds;
    double area = 0;
    double length = 0;
    for (const Polygon& ring : rings) {
        area += signed_area(ring);
        for (std::size_t i = 0; i < ring.size(); ++i) {
            bounds.include(ring[i]);
            length += distance(ring[i], ring[(i + 1) % ring.size()]);
        }
    }
    const double side = std::max(bounds.width(), bounds.height());
    const double cells = std::min(most_cells, most_headings / static_cast<double>(goal_count));
    const double for_area = std::max(std::sqrt(area / cells), length / most_cells);
    const double least = std::max(for_area, side / most_squares_a_side);
    if (cell_metres >= least) {
        return;
    }
    const std::string excess =
        cell_metres < for_area
            ? fmt::format("{:.0f} square metres of floor make {:.0f} cells of {} m, and the limit with {} is {:.0f}",
                          area, std::max(area / cell_metres, length) / cell_metres, cell_metres,
                          counted(goal_count, "goal"), cells)
            : fmt::format("a floor {:.0f} m across spans {:.0f} cells of {} m, and the limit is {}", side,
                          side / cell_metres, cell_metres, most_squares_a_side);
    throw Error{
        "the grid is too large: " + excess,
        rounded_up(least * 1.001) <= most_cell_metres
            ? fmt::format("`cell` {:.2g} fits", rounded_up(least * 1.001))
            : fmt::format("no `cell` up to {} m fits; check `scale`, which is in metres per pixel", most_cell_metres)};
}

std::string where_in_pixels(const Area& area, const Layout& layout) {
    const Point middle = (area.box.min + area.box.max) / (2 * *layout.metres_per_pixel);
    return area.box.empty() ? "with no points" : fmt::format("at pixel {:.6g},{:.6g}", middle.x, middle.y);
}

std::string passage_advice(const FieldOptions& options) {
    const double sure_metres = options.cell_metres * std::sqrt(2.0);
    return fmt::format("look for a wall or an object across the way; gaps under {} m are closed", options.body_metres) +
           (sure_metres > options.body_metres
                ? fmt::format(", and those under {:.2f} m may need a smaller `cell`", sure_metres)
                : "");
}

}  // namespace

FieldBuilder::FieldBuilder(Layout layout, const FieldOptions& options, Reporter& reporter)
    : m_data{std::make_shared<FieldData>()}, m_reporter{reporter} {
    check_options(options);
    check_completeness(layout);
    FieldData& field = *m_data;
    field.options = options;
    field.goals = goals_in_metres(layout);
    field.layout = std::move(layout);
    check_goal_names(field.goals);
    check_coordinates(field);

    const auto rings = floor_rings(field.layout);
    if (rings.empty()) {
        throw Error{"the layout has no floor", "its contour must enclose some area that no hole or object covers"};
    }
    check_size(rings, options.cell_metres, field.goals.size());
    field.walls = close_gaps(rings, options.body_metres);
    field.grid = floor_grid(field.walls, options.cell_metres);
    m_graph = build_cell_graph(field.grid, field.walls, options);
    field.clearances = clearances_of(m_graph);
    if (std::ranges::count(field.clearances, 0) == std::ssize(field.clearances)) {
        throw Error{fmt::format("the floor, {:.3g} by {:.3g} m, has no room for cells of {} m",
                                field.walls.bounds().width(), field.walls.bounds().height(), options.cell_metres),
                    "check `scale`, which is in metres per pixel, or give a smaller `cell`"};
    }
    place_goals();
}

void FieldBuilder::place_goals() {
    FieldData& field = *m_data;
    field.areas.resize(field.goals.size());
    m_seeds.resize(field.goals.size());
    parallel_for(field.goals.size(), 1, [&](GoalIndex goal, GoalIndex) {
        for (const Polygon& outline : field.goals[goal].areas) {
            field.areas[goal].push_back(describe_area(outline));
            m_seeds[goal].push_back(seeds_of(field, goal, m_seeds[goal].size()));
            field.areas[goal].back().middle = middle_of(field, outline, m_seeds[goal].back());
        }
    });
    std::vector<Diagnostic> faults;
    for (GoalIndex goal = 0; goal < field.goals.size(); ++goal) {
        const auto& areas = field.areas[goal];
        const std::string name = in_quotes(field.goals[goal].name);
        if (std::ranges::none_of(areas, [](const Area& area) { return area.middle.has_value(); })) {
            faults.push_back(
                {.message = fmt::format("{} {} cannot be reached: it is not on the floor", name,
                                        where_in_pixels(areas.empty() ? Area{} : areas.front(), field.layout)),
                 .advice = "it must be inside the contour or touch it, and not be covered by a hole or an object"});
            continue;
        }
        for (const Area& area : areas) {
            if (!area.middle) {
                m_reporter.warn({}, fmt::format("the area of {} {} is not on the floor, and nobody will use it", name,
                                                where_in_pixels(area, field.layout)));
            }
        }
    }
    if (!faults.empty()) {
        throw Error{std::move(faults)};
    }
}

Solution FieldBuilder::solve(GoalIndex goal) const {
    std::vector<Seed> seeds;
    for (const auto& of_area : m_seeds[goal]) {
        seeds.insert(seeds.end(), of_area.begin(), of_area.end());
    }
    return m_data->options.cost == PathCost::paper ? paper_dijkstra(m_graph, seeds) : march(m_graph, std::move(seeds));
}

std::optional<double> FieldBuilder::walk_between(GoalIndex from, GoalIndex to) const {
    if (from == to) {
        return 0.0;
    }
    const FieldData& field = *m_data;
    double total = 0;
    int count = 0;
    for (const Area& area : field.areas[from]) {
        if (const auto metres = area.middle ? walked_metres(field, *area.middle, to) : std::nullopt) {
            total += *metres;
            ++count;
        }
    }
    return count > 0 ? std::optional{total / count} : std::nullopt;
}

void FieldBuilder::check_gates(const Field& field) const {
    if (field.layout().gates.shapes.empty()) {
        return;
    }
    std::vector<Diagnostic> faults;
    for (const char* door : {"entrance", "exit"}) {
        std::vector<std::string> cut_off;
        for (GoalIndex gate = field.layout().goals.size(); gate < field.goals().size(); ++gate) {
            if (!field.distance(field.goal(door), gate) || !field.distance(gate, field.goal(door))) {
                cut_off.push_back(in_quotes(field.goals()[gate].name));
            }
        }
        if (!cut_off.empty()) {
            faults.push_back({.message = fmt::format("{} cannot be reached from the {}", listed(cut_off, 40), door),
                              .advice = passage_advice(field.options())});
        }
    }
    if (!faults.empty()) {
        throw Error{std::move(faults)};
    }
    for (const Area& area : m_data->areas[field.goal("entrance")]) {
        for (GoalIndex gate = field.layout().goals.size(); area.middle && gate < field.goals().size(); ++gate) {
            if (!field.reachable(gate, *area.middle)) {
                m_reporter.warn({},
                                fmt::format("{} can be reached from one entrance, but not from the one {}",
                                            in_quotes(field.goals()[gate].name), where_in_pixels(area, field.layout())),
                                passage_advice(field.options()));
                break;
            }
        }
    }
}

Field FieldBuilder::finish(const CostSink& sink) {
    FieldData& data = *m_data;
    const std::size_t count = data.goals.size();
    data.headings.resize(count);
    data.distances.resize(count * count);
    std::atomic<std::size_t> done{};
    parallel_for(count, 1, [&](GoalIndex goal, GoalIndex) {
        Solution solution = solve(goal);
        data.headings[goal] = std::move(solution.headings);
        for (GoalIndex from = 0; from < count; ++from) {
            data.distances[from * count + goal] = walk_between(from, goal);
        }
        if (sink) {
            sink(goal, std::move(solution.cost_metres));
        }
        m_reporter.progress("fields", static_cast<double>(++done) / static_cast<double>(count));
    });
    Field field{m_data};
    check_gates(field);
    return field;
}

}  // namespace field

Field build_field(Layout layout, const FieldOptions& options, Reporter& reporter) {
    return field::FieldBuilder{std::move(layout), options, reporter}.finish();
}

Field build_field(Layout layout, const FieldOptions& options) {
    Reporter silent;
    return build_field(std::move(layout), options, silent);
}

}  // namespace scenario
