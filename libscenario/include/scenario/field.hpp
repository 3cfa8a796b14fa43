#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/geometry.hpp>
#include <scenario/layout.hpp>
#include <scenario/random.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The way to every goal of a layout from everywhere on its floor. All positions and lengths here are layout metres:
// pixels times metres per pixel, on the same axes.

namespace scenario {

enum class PathCost : std::uint8_t {
    clearance,  ///< The shortest way at any angle, with a charge for each metre walked close to a wall.
    paper,      ///< Dijkstra on eight neighbours, a step from i to j costing |p_i - p_j| - dist(j) + max dist.
    plain,      ///< The shortest way at any angle.
};

struct FieldOptions {
    double cell_metres{0.25};
    PathCost cost{PathCost::clearance};
    double clearance_metres{0.5};  ///< Where the charge of PathCost::clearance begins.
    double body_metres{0.4};       ///< Gaps narrower than this are closed.
};

/// A goal's place in FieldSummary::goals().
using GoalIndex = std::size_t;

/// One area of the goal `exit`, which passes no more people than a door of its width.
struct Doorway {
    std::string name;  ///< An exit without a name of its own is `exit-1`, `exit-2`...
    LevelIndex level{};
    GoalIndex goal{};                     ///< The goal that leads to it alone.
    std::optional<GoalIndex> named_goal;  ///< Its `exit:NAME`, which other exits may share.
    Point middle;
    double width{};
    bool width_assumed{};
};

/// Twice a link's place in Layout::links, plus 1 for its upper end.
using LinkEnd = std::size_t;

/// The number of a floor cell.
using Cell = std::uint32_t;
inline constexpr Cell no_cell = ~Cell{};

/// The name of the goal that a gate is: `gate:ID`.
[[nodiscard]] std::string gate_goal_name(std::string_view gate_id);

namespace detail {

struct SummaryData;
struct FieldData;

/// Eight by eight squares. Bit 8 row + column is set for those that are floor cells, which are numbered from `first`.
struct Tile {
    std::uint64_t floor{};
    Cell first{};
};

/// Numbers the floor cells of a grid. Only the blocks, of 16 by 16 tiles, that hold floor take memory.
struct Grid {
    Point origin;
    double cell_metres{};
    double cells_per_metre{};
    std::uint32_t columns{};  ///< A multiple of 128, as is `rows`.
    std::uint32_t rows{};
    std::vector<std::uint32_t> blocks;  ///< Where each block starts in `tiles`. Empty blocks share the start 0.
    std::vector<Tile> tiles;

    /// Beyond the grid it is an empty one.
    [[nodiscard]] const Tile& tile(std::uint32_t column, std::uint32_t row) const {
        if (column >= columns || row >= rows) [[unlikely]] {
            return tiles[0];
        }
        return tiles[blocks[row / 128 * (columns / 128) + column / 128] + row / 8 % 16 * 16 + column / 8 % 16];
    }

    [[nodiscard]] Cell at(std::uint32_t column, std::uint32_t row) const {
        const auto [floor, first] = tile(column, row);
        const std::uint32_t bit = row % 8 * 8 + column % 8;
        if (floor == ~std::uint64_t{}) {
            return first + bit;
        }
        const std::uint64_t up_to_bit = floor << (63 - bit);
        return up_to_bit >> 63U == 0 ? no_cell : first + std::popcount(up_to_bit) - 1;
    }
};

inline constexpr double clearance_unit_metres = 0.02;

}  // namespace detail

/// What a field says in one cell about one goal.
class Heading {
public:
    static constexpr std::uint8_t at_goal_code = 254;
    static constexpr std::uint8_t unreachable_code = 255;

    explicit constexpr Heading(std::uint8_t code) : m_code{code} {}

    [[nodiscard]] bool reachable() const { return m_code != unreachable_code; }
    /// The cell is in the goal or a few steps from it. Ask Field::reached(), and if not yet, Field::way_in().
    [[nodiscard]] bool at_goal() const { return m_code == at_goal_code; }
    /// The unit vector to walk along. It is zero at the goal, and where the goal cannot be reached.
    [[nodiscard]] float x() const { return vectors[m_code][0]; }
    [[nodiscard]] float y() const { return vectors[m_code][1]; }
    [[nodiscard]] Point direction() const { return {x(), y()}; }

private:
    static const std::array<std::array<float, 2>, 256> vectors;
    std::uint8_t m_code;
};

/// The small part of a field: its layout, its goals and the distances between them. Copies share their data.
class FieldSummary {
public:
    explicit FieldSummary(std::shared_ptr<const detail::SummaryData> data);

    /// In pixels. Its `metres_per_pixel` is set.
    [[nodiscard]] const Layout& layout() const;
    [[nodiscard]] double metres_per_pixel() const;
    [[nodiscard]] const FieldOptions& options() const;
    [[nodiscard]] double cell_metres() const { return options().cell_metres; }

    /// The layout's own goals, `entrance` and `exit` among them, and then its gates in order. Areas are in metres.
    /// Last come goals without a name, for the exits that need one and for the ends of links.
    [[nodiscard]] const std::vector<Goal>& goals() const;
    [[nodiscard]] std::size_t named_goal_count() const;
    [[nodiscard]] std::optional<GoalIndex> find_goal(std::string_view name) const;
    /// Throws Error, at `where` and with the nearest name, if there is no such goal.
    [[nodiscard]] GoalIndex goal(std::string_view name, const Location& where = {}) const;

    [[nodiscard]] const std::vector<Doorway>& exits() const;
    [[nodiscard]] GoalIndex goal_of(LinkEnd end) const;
    /// Absent for a goal that is not the end of a link.
    [[nodiscard]] std::optional<LinkEnd> link_end(GoalIndex goal) const;
    [[nodiscard]] LevelIndex level_count() const;

    /// The length walked from the middle of one named goal to the edge of another, over any links. From a goal with
    /// several areas it is the mean over those that have a way, or with links the least. Absent if there is no way.
    [[nodiscard]] std::optional<double> distance(GoalIndex from, GoalIndex to) const;

    /// For the project's own readers and writers; not part of the promised interface.
    [[nodiscard]] const detail::SummaryData& summary_data() const { return *m_summary; }

private:
    std::shared_ptr<const detail::SummaryData> m_summary;
};

/// Immutable, so any number of threads may use it at once. Copies share their data.
/// A building with several levels has a field for each. Ask that one about its floor.
class Field : public FieldSummary {
public:
    explicit Field(std::shared_ptr<const detail::FieldData> data);
    Field(std::shared_ptr<const detail::SummaryData> building, std::vector<Field> levels);

    /// A field of one level gives itself. Otherwise the result has that level's layout, and the goals of the building
    /// with only their areas on that level. Its ways stay on the level, and it has no exits, links or distances.
    [[nodiscard]] const Field& level(LevelIndex index) const { return m_levels ? m_levels->at(index) : *this; }

    /// The cell that steers someone at `position`: the one around it or, beside a wall, the nearest on the same side
    /// of that wall. It is `no_cell` off the floor, and deep in a gap that no body fits.
    [[nodiscard]] Cell cell_at(Point position) const {
        const Point at = (position - m_grid->origin) * m_grid->cells_per_metre;
        if (!(at.x >= 0 && at.y >= 0 && at.x < m_grid->columns && at.y < m_grid->rows)) {
            return no_cell;
        }
        const Cell cell = m_grid->at(static_cast<std::uint32_t>(at.x), static_cast<std::uint32_t>(at.y));
        return cell != no_cell && m_clearances[cell] > m_half_diagonal ? cell : cell_beside_wall(position);
    }

    /// `cell` must not be `no_cell`.
    [[nodiscard]] Heading heading(GoalIndex goal, Cell cell) const { return Heading{m_headings[goal][cell]}; }

    /// No wall is nearer than this to any position that cell_at() gives `cell` for. It is under 5 m however far the
    /// walls are. `cell` must not be `no_cell`.
    [[nodiscard]] float clearance(Cell cell) const {
        // Cells this near a wall may stand in for their neighbours.
        const int units = m_clearances[cell] > 4 * m_half_diagonal ? m_clearances[cell] - m_half_diagonal : 0;
        return static_cast<float>(units) * static_cast<float>(detail::clearance_unit_metres);
    }

    /// Which of the goal's areas someone at `position` has reached, if any. An area is reached by entering it; one
    /// that is too thin or too close to a wall for that, by coming within 0.3 m of it.
    [[nodiscard]] std::optional<std::size_t> reached(GoalIndex goal, Point position) const;
    /// The unit vector into the nearest area of the goal, for a position whose heading is at_goal().
    [[nodiscard]] Point way_in(GoalIndex goal, Point position) const;
    /// The unit vector to walk along from `position`, whose cell has `heading`. It is way_in() at the goal. Elsewhere
    /// it is the heading's own, unless the cell is so large that a wall stands in the way from this part of it.
    [[nodiscard]] Point direction(GoalIndex goal, Heading heading, Point position) const {
        if (heading.at_goal()) {
            return way_in(goal, position);
        }
        return m_coarse ? way_round(heading, position) : heading.direction();
    }
    [[nodiscard]] bool reachable(GoalIndex goal, Point position) const;

    /// The exact boundary of the floor, ring after ring, and then a line each way across every gap that no body fits.
    /// A wall faces the side where cross(to - from, point - from) > 0.
    [[nodiscard]] const std::vector<Segment>& walls() const;
    /// The box around the walls.
    [[nodiscard]] Box bounds() const;
    /// Exact: inside the contour, and in no obstacle.
    [[nodiscard]] bool on_floor(Point position) const;
    /// Exact: the distance to the nearest wall, or `limit` if that is less. The time it takes grows with `limit`.
    [[nodiscard]] double wall_distance(Point position, double limit) const;
    /// Whether the straight line between two points meets no wall.
    [[nodiscard]] bool in_sight(Point from, Point to) const;

    /// The way that the field leads from `from` to the edge of the goal, both ends included. Empty if there is none.
    [[nodiscard]] std::vector<Point> path(Point from, GoalIndex to) const;
    /// The length of that path.
    [[nodiscard]] std::optional<double> distance_from(Point from, GoalIndex to) const;
    using FieldSummary::distance;

    /// The middle of one area of a goal, moved onto the floor if need be. Absent if the area is off the floor.
    [[nodiscard]] std::optional<Point> middle(GoalIndex goal, std::size_t area = 0) const;
    /// A uniformly drawn point in the goal, or within `margin` of it and in sight of its middle, where a body of
    /// `radius` is clear of the walls. A goal with no such room gives a point as near to it as can be found.
    [[nodiscard]] Point random_point(GoalIndex goal, Random& random, double radius = 0.2, double margin = 0) const;

    [[nodiscard]] std::size_t cell_count() const;
    /// For the project's own readers and writers; not part of the promised interface.
    [[nodiscard]] const detail::FieldData& data() const { return *m_data; }

private:
    [[nodiscard]] Cell cell_beside_wall(Point position) const;
    [[nodiscard]] Point way_round(Heading heading, Point position) const;

    std::shared_ptr<const detail::FieldData> m_data;
    std::shared_ptr<const std::vector<Field>> m_levels;
    const detail::Grid* m_grid;
    const std::uint8_t* m_clearances;
    std::vector<const std::uint8_t*> m_headings;
    int m_half_diagonal;  ///< In the unit of the clearances, rounded up.
    bool m_coarse;        ///< The cells are too large for one heading to serve all of one beside a wall.
};

/// Works out the field of every goal, in parallel. Throws Error if the layout has no scale or no goal, if it has gates
/// but no entrance or exit, if a goal or a link is off the floor, if a gate cannot be reached, or if the grid is too
/// large.
[[nodiscard]] Field build_field(Layout layout, const FieldOptions& options, Reporter& reporter);
[[nodiscard]] Field build_field(Layout layout, const FieldOptions& options = {});

}  // namespace scenario
