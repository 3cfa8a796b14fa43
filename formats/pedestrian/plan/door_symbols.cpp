#include "formats/pedestrian/plan/door_symbols.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "libscenario/base/geometry/box_grid.hpp"
#include "libscenario/base/geometry/segments.hpp"

namespace scenario::layout {
namespace {

constexpr double degree = std::numbers::pi / 180;
/// How far the parts of a symbol may be from where they belong, as a share of its leaf.
constexpr double symbol_slack = 0.15;
constexpr double shortest_leaf = 0.5;
constexpr double longest_leaf = 1.6;
/// A doorway is cut through this much wall, on the side that the leaf does not swing to.
constexpr double thickest_wall = 0.4;

/// A point of a line, and also the segment that starts there.
struct Corner {
    std::size_t entry;
    std::size_t line;
    std::size_t index;

    auto operator<=>(const Corner&) const = default;
};

struct Swing {
    Corner start;
    std::size_t segments;
    Point hinge;
    std::array<Point, 2> tips;
    double radius;
    std::array<bool, 2> has_leaf{};
};

/// Finds the swings in the lines of doors and walls.
class Symbols {
public:
    explicit Symbols(const std::vector<Entry>& entries) : m_entries{entries}, m_grid{list_corners()} {
        for (std::size_t next = 0; next < m_corners.size();) {
            next += add_swing_at(m_corners[next]);
        }
    }

    [[nodiscard]] const std::vector<Swing>& swings() const { return m_swings; }
    [[nodiscard]] const std::vector<Point>& line_of(const Corner& corner) const {
        return m_entries[corner.entry].feature.lines[corner.line];
    }
    [[nodiscard]] Point point_of(const Corner& corner) const { return line_of(corner)[corner.index]; }

    template <typename Visit>
    void each_corner(Point point, double reach, const Visit& visit) const {
        m_grid.each(box_of({point, point}, reach), [&](std::size_t index) { visit(m_corners[index]); });
    }

private:
    std::vector<Box> list_corners() {
        std::vector<Box> boxes;
        for (std::size_t entry = 0; entry < m_entries.size(); ++entry) {
            const bool counts = is_of_kind(m_entries[entry], Kind::door) || is_of_kind(m_entries[entry], Kind::wall);
            const auto& lines = m_entries[entry].feature.lines;
            for (std::size_t line = 0; counts && line < lines.size(); ++line) {
                for (std::size_t index = 0; index < lines[line].size(); ++index) {
                    m_corners.push_back({entry, line, index});
                    boxes.push_back({lines[line][index], lines[line][index]});
                }
            }
        }
        return boxes;
    }

    /// An arc comes as equal segments with equal turns between them. Gives the number of corners to skip.
    std::size_t add_swing_at(const Corner& start) {
        const std::span points = std::span{line_of(start)}.subspan(start.index);
        const auto turn_at = [&](std::size_t i) {
            const Point before = points[i] - points[i - 1];
            const Point after = points[i + 1] - points[i];
            const bool is_even = std::abs(norm(after) - norm(before)) < 0.05 * norm(before);
            return is_even ? std::atan2(cross(before, after), dot(before, after)) : std::numbers::pi;
        };
        const double turn = points.size() > 2 ? turn_at(1) : 0;
        std::size_t segments = 1;
        while (segments + 1 < points.size() && std::abs(turn) < 20 * degree &&
               std::abs(turn_at(segments) - turn) < 0.1 * std::abs(turn)) {
            ++segments;
        }
        // Among walls, only a quarter circle with a leaf is a door.
        const bool is_door = m_entries[start.entry].feature.kind == Kind::door;
        const double angle = turn * segments;
        if (segments >= 4 && std::abs(angle) > (is_door ? 25 : 75) * degree && std::abs(angle) < 105 * degree) {
            const Point chord = points[segments] - points[0];
            const Point hinge = points[0] + chord / 2 + Point{-chord.y, chord.x} / (2 * std::tan(angle / 2));
            Swing swing{start, segments, hinge, {points[0], points[segments]}, distance(hinge, points[0])};
            swing.has_leaf = {has_leaf(swing, swing.tips[0]), has_leaf(swing, swing.tips[1])};
            if (swing.has_leaf[0] || swing.has_leaf[1] || (is_door && std::abs(angle) > 75 * degree)) {
                m_swings.push_back(swing);
            }
        }
        return segments;
    }

    [[nodiscard]] bool has_leaf(const Swing& swing, Point tip) const {
        const double slack = symbol_slack * swing.radius;
        bool found = false;
        each_corner(swing.hinge, slack, [&](const Corner& corner) {
            const auto& line = line_of(corner);
            const bool is_own = m_entries[corner.entry].layer == m_entries[swing.start.entry].layer;
            for (const std::size_t next : {corner.index - 1, corner.index + 1}) {
                found = found || (is_own && next < line.size() && distance(line[next], tip) < slack);
            }
        });
        return found;
    }

    const std::vector<Entry>& m_entries;
    std::vector<Corner> m_corners;
    BoxGrid m_grid;
    std::vector<Swing> m_swings;
};

struct Doorway {
    Segment span;
    Point inwards;  ///< Of length 1, to the side that the leaf swings to.
    std::vector<std::string> levels;
};

/// Marks the arc, the leaf and, on a layer of doors, the frame and the sill.
void mark_symbol(const Swing& swing, const Symbols& symbols, const std::vector<Entry>& entries,
                 std::set<Corner>& marked) {
    const Entry& own = entries[swing.start.entry];
    const double slack = symbol_slack * swing.radius;
    for (std::size_t i = 0; i < swing.segments; ++i) {
        marked.insert({swing.start.entry, swing.start.line, swing.start.index + i});
    }
    const auto is_along = [&](Point point, Point tip, double reach) {
        return distance(point, nearest_point(Segment{swing.hinge, tip}, point)) < reach;
    };
    symbols.each_corner(swing.hinge, 1.5 * swing.radius, [&](const Corner& corner) {
        const Entry& entry = entries[corner.entry];
        const auto& line = symbols.line_of(corner);
        if (corner.index + 1 == line.size() || entry.layer != own.layer || entry.feature.levels != own.feature.levels) {
            return;
        }
        const Point from = line[corner.index];
        const Point to = line[corner.index + 1];
        const bool is_door = entry.feature.kind == Kind::door;
        for (std::size_t side = 0; side < 2; ++side) {
            const double reach = is_door ? thickest_wall : slack;
            const Point tip = swing.tips[side];
            // A short line at the hinge or across the doorway may be the end of a wall.
            const bool may_be_leaf = swing.has_leaf[side] && std::max(distance(from, swing.hinge),
                                                                      distance(to, swing.hinge)) > swing.radius / 2;
            if ((is_door || may_be_leaf) && is_along(from, tip, reach) && is_along(to, tip, reach)) {
                marked.insert(corner);
            }
        }
    });
}

/// The doorway is the side of the swing with no leaf, or else the one that ends nearer to a corner of something.
Doorway doorway_of(const Swing& swing, const Symbols& symbols, const std::vector<Entry>& entries,
                   const std::set<Corner>& marked) {
    const auto gap_at = [&](Point tip) {
        double gap = thickest_wall;
        symbols.each_corner(tip, gap, [&](const Corner& corner) {
            const bool is_symbol =
                marked.contains(corner) || marked.contains({corner.entry, corner.line, corner.index - 1});
            if (!is_symbol && entries[corner.entry].feature.kind == Kind::wall) {
                gap = std::min(gap, distance(tip, symbols.point_of(corner)));
            }
        });
        return gap;
    };
    const bool is_first =
        swing.has_leaf[0] != swing.has_leaf[1] ? swing.has_leaf[1] : gap_at(swing.tips[0]) <= gap_at(swing.tips[1]);
    const Point along = (swing.tips[is_first ? 0 : 1] - swing.hinge) / swing.radius;
    const double side = cross(along, swing.tips[is_first ? 1 : 0] - swing.hinge) > 0 ? 1 : -1;
    return {{swing.hinge, swing.tips[is_first ? 0 : 1]},
            Point{-along.y, along.x} * side,
            entries[swing.start.entry].feature.levels};
}

/// Two leaves that meet are one door, and a leaf that swings both ways is drawn twice.
void join_leaves(std::vector<Doorway>& doorways) {
    constexpr double touching = 0.15;
    std::vector<Box> tips(doorways.size());
    std::ranges::transform(doorways, tips.begin(), [](const Doorway& door) { return Box{door.span.to, door.span.to}; });
    const BoxGrid grid{tips};
    std::vector<bool> is_joined(doorways.size());
    std::vector<Doorway> doors;
    for (std::size_t i = 0; i < doorways.size(); ++i) {
        if (is_joined[i]) {
            continue;
        }
        Doorway& door = doors.emplace_back(doorways[i]);
        grid.each(grown(tips[i], touching), [&](std::size_t k) {
            const Doorway& other = doorways[k];
            if (k > i && other.levels == door.levels && std::abs(cross(other.inwards, door.inwards)) < 0.1) {
                is_joined[k] = true;
                door.span.to = distance(other.span.from, door.span.from) > touching ? other.span.from : door.span.to;
            }
        });
    }
    doorways = std::move(doors);
}

void erase_segments(std::vector<Entry>& entries, const std::set<Corner>& marked) {
    for (auto next = marked.begin(); next != marked.end(); next = marked.lower_bound({next->entry + 1, 0, 0})) {
        auto& lines = entries[next->entry].feature.lines;
        std::vector<std::vector<Point>> kept;
        for (std::size_t line = 0; line < lines.size(); ++line) {
            kept.emplace_back();
            for (std::size_t index = 0; index < lines[line].size(); ++index) {
                kept.back().push_back(lines[line][index]);
                if (marked.contains({next->entry, line, index})) {
                    kept.emplace_back();
                }
            }
        }
        std::erase_if(kept, [](const std::vector<Point>& line) { return line.size() < 2; });
        lines = std::move(kept);
    }
}

}  // namespace

std::vector<double> door_leaves(const std::vector<Entry>& entries) {
    const Symbols symbols{entries};
    std::vector<double> leaves(symbols.swings().size());
    std::ranges::transform(symbols.swings(), leaves.begin(), &Swing::radius);
    std::ranges::sort(leaves);
    return leaves;
}

void open_door_symbols(std::vector<Entry>& entries) {
    std::set<Corner> marked;
    std::vector<Doorway> doorways;
    const Symbols symbols{entries};
    std::vector<Swing> swings = symbols.swings();
    std::erase_if(swings,
                  [](const Swing& swing) { return swing.radius < shortest_leaf || swing.radius > longest_leaf; });
    for (const Swing& swing : swings) {
        mark_symbol(swing, symbols, entries, marked);
    }
    doorways.reserve(swings.size());
    for (const Swing& swing : swings) {
        doorways.push_back(doorway_of(swing, symbols, entries, marked));
    }
    join_leaves(doorways);
    erase_segments(entries, marked);
    std::erase_if(entries, [](const Entry& entry) {
        // What else is on an architect's layer of doors is a door only if it is as long as one.
        const double size = longer_side(extent_of(entry.feature));
        return (entry.feature.lines.empty() && entry.feature.areas.empty()) ||
               (entry.is_guessed && is_of_kind(entry, Kind::door) && (size < shortest_leaf || size > 2 * longest_leaf));
    });
    std::vector<Entry> doors;
    for (const auto& [span, inwards, levels] : doorways) {
        const Point near = inwards * 0.1;
        const Point far = inwards * -thickest_wall;
        doors.push_back({.feature = {.kind = Kind::door,
                                     .label = fmt::format("the door at {:.1f},{:.1f}", span.from.x, span.from.y),
                                     .areas = {{{span.from + near, span.to + near, span.to + far, span.from + far}}},
                                     .lines = {{span.from, span.to}},
                                     .levels = levels},
                         .has_kind = true});
    }
    entries.insert(entries.begin(), doors.begin(), doors.end());
}

}  // namespace scenario::layout
