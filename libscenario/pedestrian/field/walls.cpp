#include "libscenario/pedestrian/field/walls.hpp"

#include <algorithm>
#include <utility>

namespace scenario::field {
namespace {

/// Far above the rounding of any coordinate, and far below any wall.
constexpr double touch_metres = 1e-7;

/// Whether both ends of `other` are clear of the line through `segment`, on one side.
bool on_one_side(const Segment& segment, const Segment& other) {
    const Point along = segment.to - segment.from;
    const double margin = touch_metres * (std::abs(along.x) + std::abs(along.y));
    const double first = cross(along, other.from - segment.from);
    const double second = cross(along, other.to - segment.from);
    return std::min(first, second) > margin || std::max(first, second) < -margin;
}

bool apart(double a1, double a2, double b1, double b2) {
    return std::max(a1, a2) + touch_metres < std::min(b1, b2) || std::max(b1, b2) + touch_metres < std::min(a1, a2);
}

double x_at(const Segment& segment, double y) {
    const Point along = segment.to - segment.from;
    return segment.from.x + along.x * std::clamp((y - segment.from.y) / along.y, 0.0, 1.0);
}

/// Whether `corner` is the nearest point of its two walls for someone just off it in `direction`, on the floor.
bool faces(Point before, Point corner, Point after, Point direction, double slack) {
    const Point in = (corner - before) / distance(before, corner);
    const Point out = (after - corner) / distance(corner, after);
    const double margin = touch_metres + slack * norm(direction);
    return dot(direction, in) > -margin && dot(direction, out) < margin &&
           cross(in, direction) + cross(out, direction) > 0;
}

}  // namespace

bool meet(const Segment& a, const Segment& b) {
    return !apart(a.from.x, a.to.x, b.from.x, b.to.x) && !apart(a.from.y, a.to.y, b.from.y, b.to.y) &&
           !on_one_side(a, b) && !on_one_side(b, a);
}

std::uint32_t Walls::column_of(double x) const {
    return static_cast<std::uint32_t>(std::clamp(x - m_bounds.min.x, 0.0, m_bounds.width()) / m_square_metres);
}

std::uint32_t Walls::row_of(double y) const {
    return static_cast<std::uint32_t>(std::clamp(y - m_bounds.min.y, 0.0, m_bounds.height()) / m_square_metres);
}

/// Calls `visit(row, first column, last column)` for the squares that a segment touches.
template <typename Visit>
void Walls::for_each_stretch(const Segment& segment, const Visit& visit) const {
    const std::uint32_t first = row_of(std::min(segment.from.y, segment.to.y) - touch_metres);
    const std::uint32_t last = row_of(std::max(segment.from.y, segment.to.y) + touch_metres);
    const bool level = first == last || segment.from.y == segment.to.y;
    for (std::uint32_t row = first; row <= last; ++row) {
        const double top = m_bounds.min.y + row * m_square_metres;
        const double a = level ? segment.from.x : x_at(segment, top - touch_metres);
        const double b = level ? segment.to.x : x_at(segment, top + m_square_metres + touch_metres);
        visit(row, column_of(std::min(a, b) - touch_metres), column_of(std::max(a, b) + touch_metres));
    }
}

template <typename Visit>
void Walls::for_each_entry(std::uint32_t row, std::uint32_t first, std::uint32_t last, const Visit& visit) const {
    const auto& entries = m_rows[row];
    auto entry = std::ranges::lower_bound(entries, first, {}, &Entry::column);
    for (; entry != entries.end() && entry->column <= last; ++entry) {
        visit(*entry);
    }
}

template <typename Visit>
void Walls::for_each_near(Point position, double radius, const Visit& visit) const {
    for (std::uint32_t row = row_of(position.y - radius); row <= row_of(position.y + radius); ++row) {
        for_each_entry(row, column_of(position.x - radius), column_of(position.x + radius), visit);
    }
}

Walls::Walls(std::vector<Segment> segments, std::size_t boundary_count)
    : m_segments{std::move(segments)}, m_boundary_count{boundary_count} {
    for (const Segment& segment : m_segments) {
        m_bounds.include(segment.from);
        m_bounds.include(segment.to);
    }
    m_square_metres = std::max(2.0, std::max(m_bounds.width(), m_bounds.height()) / 2048);
    m_rows.resize(row_of(m_bounds.max.y) + 1);
    for (std::uint32_t i = 0; i < m_segments.size(); ++i) {
        for_each_stretch(m_segments[i], [&](std::uint32_t row, std::uint32_t first, std::uint32_t last) {
            for (std::uint32_t column = first; column <= last; ++column) {
                m_rows[row].push_back({column, i});
            }
        });
    }
    for (auto& entries : m_rows) {
        std::ranges::sort(entries, {}, &Entry::column);
    }
}

// Counts the walls that a ray to the right crosses, each in the square where it does so.
bool Walls::enclose(Point position) const {
    bool inside = false;
    for_each_entry(row_of(position.y), column_of(position.x), column_of(m_bounds.max.x), [&](Entry entry) {
        const Segment& wall = m_segments[entry.segment];
        if (entry.segment < m_boundary_count && (wall.from.y > position.y) != (wall.to.y > position.y)) {
            const double x = x_at(wall, position.y);
            inside = inside != (x > position.x && column_of(x) == entry.column);
        }
    });
    return inside;
}

bool Walls::clear(Point from, Point to) const {
    const Segment line{from, to};
    bool met = false;
    for_each_stretch(line, [&](std::uint32_t row, std::uint32_t first, std::uint32_t last) {
        for_each_entry(row, first, last, [&](Entry entry) { met = met || meet(line, m_segments[entry.segment]); });
    });
    return !met;
}

double Walls::distance(Point position, double limit) const {
    double least = limit;
    for_each_near(position, limit, [&](Entry entry) {
        least = std::min(least, scenario::distance(position, nearest_point(m_segments[entry.segment], position)));
    });
    return least;
}

std::vector<std::uint32_t> Walls::near(Point position, double radius) const {
    std::vector<std::uint32_t> found;
    for_each_near(position, radius, [&](Entry entry) { found.push_back(entry.segment); });
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

// A gap is at its narrowest between a corner and the wall or corner that faces it.
std::vector<Segment> Walls::gaps(double most_metres, double slack) const {
    std::vector<Point> before(m_boundary_count);
    for (std::size_t i = 0, first = 0; i < m_boundary_count; ++i) {
        const bool ends_ring = m_segments[i].to == m_segments[first].from || i + 1 == m_boundary_count;
        before[ends_ring ? std::exchange(first, i + 1) : i + 1] = m_segments[i].from;
    }
    std::vector<Segment> found;
    for (std::size_t i = 0; i < m_boundary_count; ++i) {
        const Segment own = m_segments[i];
        for (const std::uint32_t j : near(own.from, most_metres)) {
            const Segment other = m_segments[j];
            const Point opposite = nearest_point(other, own.from);
            const Point across = opposite - own.from;
            const double width = norm(across);
            if (j >= m_boundary_count || width < touch_metres || width > most_metres - 1e-6 ||
                !faces(before[i], own.from, own.to, across, slack)) {
                continue;
            }
            const bool closes =
                norm(opposite - other.from) < touch_metres
                    ? i < j && faces(before[j], other.from, other.to, across * -1, slack)
                    : norm(opposite - other.to) >= touch_metres && cross(other.to - other.from, across) < 0;
            if (closes) {
                found.push_back({own.from, opposite});
            }
        }
    }
    return found;
}

// Every point of a line across a gap is within half a body of a wall, so closing it takes no room from anybody.
Walls close_gaps(const std::vector<Polygon>& rings, double body_metres) {
    std::vector<Segment> segments;
    for (const Polygon& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            segments.push_back({ring[i], ring[(i + 1) % ring.size()]});
        }
    }
    const std::size_t count = segments.size();
    for (const Segment& gap : Walls{segments, count}.gaps(body_metres)) {
        segments.insert(segments.end(), {gap, {gap.to, gap.from}});
    }
    return {std::move(segments), count};
}

}  // namespace scenario::field
