#include <scenario/field.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "libscenario/base/core/words.hpp"
#include "libscenario/pedestrian/field/data.hpp"

namespace scenario {
namespace field {
namespace {

int half_diagonal_units(const Grid& grid) {
    return static_cast<int>(std::ceil(half_diagonal(grid) / clearance_unit_metres));
}

bool sees_centre(const FieldData& field, Point position, Square square, Cell cell) {
    const Point centre = centre_of(field.grid, square);
    const int clearance = field.clearances[cell];
    return clearance > 0 && (distance(position, centre) < (clearance - 1) * clearance_unit_metres ||
                             field.walls.clear(position, centre));
}

/// The nearest square within `range` whose centre is in sight. Only those will do for which Field::clearance() is 0.
std::optional<Square> nearest_in_sight(const FieldData& field, Point position, Square around, int range) {
    std::optional<Square> best;
    double least = std::numeric_limits<double>::infinity();
    for (int down = -range; down <= range; ++down) {
        for (int right = -range; right <= range; ++right) {
            const Square square = around.moved(right, down);
            const Cell cell = cell_of(field.grid, square);
            const double metres = distance(position, centre_of(field.grid, square));
            if (cell != no_cell && metres < least && field.clearances[cell] <= 4 * half_diagonal_units(field.grid) &&
                sees_centre(field, position, square, cell)) {
                best = square;
                least = metres;
            }
        }
    }
    return best;
}

std::array<std::array<float, 2>, 256> heading_vectors() noexcept {
    std::array<std::array<float, 2>, 256> vectors{};
    for (const bool leftward : {false, true}) {
        for (const bool upward : {false, true}) {
            const auto part = static_cast<float>(std::sqrt(0.5));
            vectors[diagonal_code(leftward, upward)] = {leftward ? -part : part, upward ? -part : part};
            for (int step = 0; step <= steps_in_quadrant; ++step) {
                const Point way{(steps_in_quadrant - step) * (leftward ? -1.0 : 1.0), step * (upward ? -1.0 : 1.0)};
                vectors[heading_code(leftward, upward, 0) + step] = {static_cast<float>(way.x / norm(way)),
                                                                     static_cast<float>(way.y / norm(way))};
            }
        }
    }
    return vectors;
}

bool is_finite(Point point) {
    return std::isfinite(point.x) && std::isfinite(point.y);
}

}  // namespace

std::optional<Square> steering_square(const FieldData& field, Point position) {
    if (!is_finite(position)) {
        return std::nullopt;
    }
    const Square own = square_of(field.grid, position);
    if (const Cell cell = cell_of(field.grid, own); cell != no_cell && sees_centre(field, position, own, cell)) {
        return own;
    }
    const auto beside = nearest_in_sight(field, position, own, 1);
    return beside ? beside : nearest_in_sight(field, position, own, 3);
}

}  // namespace field

const std::array<std::array<float, 2>, 256> Heading::vectors = field::heading_vectors();

FieldSummary::FieldSummary(std::shared_ptr<const field::SummaryData> data) : m_summary{std::move(data)} {}

const Layout& FieldSummary::layout() const {
    return m_summary->layout;
}

double FieldSummary::metres_per_pixel() const {
    return *m_summary->layout.metres_per_pixel;
}

const FieldOptions& FieldSummary::options() const {
    return m_summary->options;
}

const std::vector<Goal>& FieldSummary::goals() const {
    return m_summary->goals;
}

std::size_t FieldSummary::named_goal_count() const {
    return m_summary->named_goals;
}

const std::vector<Doorway>& FieldSummary::exits() const {
    return m_summary->exits;
}

GoalIndex FieldSummary::goal_of(LinkEnd end) const {
    return goals().size() - 2 * layout().links.size() + end;
}

std::optional<LinkEnd> FieldSummary::link_end(GoalIndex goal) const {
    return goal >= goal_of(0) ? std::optional{goal - goal_of(0)} : std::nullopt;
}

LevelIndex FieldSummary::level_count() const {
    return static_cast<LevelIndex>(levels_of(layout()).size());
}

std::optional<GoalIndex> FieldSummary::find_goal(std::string_view name) const {
    const auto found = std::ranges::find(goals(), name, &Goal::name);
    return found == goals().end() || name.empty() ? std::nullopt : std::optional<GoalIndex>{found - goals().begin()};
}

GoalIndex FieldSummary::goal(std::string_view name, const Location& where) const {
    if (const auto found = find_goal(name)) {
        return *found;
    }
    std::vector<std::string> names;
    names.reserve(named_goal_count());
    for (GoalIndex known = 0; known < named_goal_count(); ++known) {
        names.push_back(printable(goals()[known].name));
    }
    const std::string as_gate = gate_goal_name(name);
    throw Error{where, fmt::format("the field has no goal {}", in_quotes(name)),
                fmt::format("the nearest name is {}; the goals are {}",
                            in_quotes(find_goal(as_gate) ? as_gate : nearest_word(name, names)), listed(names))};
}

std::optional<double> FieldSummary::distance(GoalIndex from, GoalIndex to) const {
    return m_summary->distances.at(from * named_goal_count() + to);
}

Field::Field(std::shared_ptr<const field::FieldData> data)
    : FieldSummary{data},
      m_data{std::move(data)},
      m_grid{&m_data->grid},
      m_clearances{m_data->clearances.data()},
      m_half_diagonal{field::half_diagonal_units(m_data->grid)},
      m_coarse{m_data->grid.cell_metres > 0.25} {
    for (const auto& headings : m_data->headings) {
        m_headings.push_back(headings.empty() ? m_data->no_way.data() : headings.data());
    }
}

Field::Field(std::shared_ptr<const field::SummaryData> building, std::vector<Field> levels)
    : Field{levels.at(ground_level(building->layout)).m_data} {
    FieldSummary::operator=(FieldSummary{std::move(building)});
    m_levels = std::make_shared<const std::vector<Field>>(std::move(levels));
}

Cell Field::cell_beside_wall(Point position) const {
    const auto square = field::steering_square(*m_data, position);
    return square ? field::cell_of(*m_grid, *square) : no_cell;
}

bool Field::reachable(GoalIndex goal, Point position) const {
    const Cell cell = cell_at(position);
    return cell != no_cell && heading(goal, cell).reachable();
}

const std::vector<Segment>& Field::walls() const {
    return m_data->walls.segments();
}

Box Field::bounds() const {
    return m_data->walls.bounds();
}

bool Field::on_floor(Point position) const {
    return cell_at(position) != no_cell || (field::is_finite(position) && m_data->walls.enclose(position));
}

double Field::wall_distance(Point position, double limit) const {
    return field::is_finite(position) ? m_data->walls.distance(position, limit) : limit;
}

bool Field::in_sight(Point from, Point to) const {
    return field::is_finite(from) && field::is_finite(to) && m_data->walls.clear(from, to);
}

std::size_t Field::cell_count() const {
    return m_data->clearances.size();
}

}  // namespace scenario
