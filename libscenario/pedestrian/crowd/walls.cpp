#include "libscenario/pedestrian/crowd/walls.hpp"

#include <cmath>
#include <numeric>
#include <tuple>

namespace scenario::crowd {
namespace {

constexpr double most_squares = 1 << 21;

Vec to_vec(Point point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

Point to_point(Vec vec) {
    return {vec.x, vec.y};
}

}  // namespace

WallIndex::WallIndex(const std::vector<Segment>& walls, const Box& bounds, Point origin, double reach,
                     double least_square_metres)
    : m_corner{to_vec(bounds.min - origin)},
      m_reach(reach),
      m_square_metres{std::max(least_square_metres, std::sqrt(bounds.width() * bounds.height() / most_squares))},
      m_squares_per_metre{static_cast<float>(1 / m_square_metres)},
      m_columns{static_cast<int>(bounds.width() / m_square_metres) + 1},
      m_rows{static_cast<int>(bounds.height() / m_square_metres) + 1},
      m_starts(static_cast<std::size_t>(m_columns) * m_rows + 2) {
    for (const Segment& segment : walls) {
        const Vec from = to_vec(segment.from - origin);
        const Vec to = to_vec(segment.to - origin);
        if (const float square = dot(to - from, to - from); square > 1e-20F) {
            m_walls.push_back({from, to, 1 / square});
        }
    }
    const auto segment_of = [&](const Wall& wall) {
        return Segment{to_point(wall.from) - to_point(m_corner), to_point(wall.to) - to_point(m_corner)};
    };
    // A counting sort. The counts stand two places on, so that filling leaves each start in its own place.
    for (const Wall& wall : m_walls) {
        visit_squares(segment_of(wall), reach, [&](int square, float) { ++m_starts[square + 2]; });
    }
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    m_entries.resize(m_starts.back());
    for (std::uint32_t i = 0; i < m_walls.size(); ++i) {
        visit_squares(segment_of(m_walls[i]), reach,
                      [&](int square, float distance) { m_entries[m_starts[square + 1]++] = {i, distance}; });
    }
    for (std::size_t square = 0; square + 2 < m_starts.size(); ++square) {
        std::sort(m_entries.begin() + m_starts[square], m_entries.begin() + m_starts[square + 1],
                  [](Entry a, Entry b) { return std::tie(a.distance, a.wall) < std::tie(b.distance, b.wall); });
    }
}

template <typename Visit>
void WallIndex::visit_squares(const Segment& wall, double reach, const Visit& visit) const {
    const double half_diagonal = 0.72 * m_square_metres;  // With room for rounding.
    const double margin = reach + half_diagonal;
    const Point along = wall.to - wall.from;
    const auto index = [&](double metres, int count) {
        return std::clamp(static_cast<int>(metres / m_square_metres), 0, count - 1);
    };
    const int last_row = index(std::max(wall.from.y, wall.to.y) + margin, m_rows);
    for (int row = index(std::min(wall.from.y, wall.to.y) - margin, m_rows); row <= last_row; ++row) {
        const double y = (row + 0.5) * m_square_metres;
        const auto x_at = [&](double offset) {
            const double share = along.y == 0 ? offset : (y + offset - wall.from.y) / along.y;
            return wall.from.x + along.x * std::clamp(share, 0.0, 1.0);
        };
        const int last_column = index(std::max(x_at(-margin), x_at(margin)) + margin, m_columns);
        for (int column = index(std::min(x_at(-margin), x_at(margin)) - margin, m_columns); column <= last_column;
             ++column) {
            const Point centre{(column + 0.5) * m_square_metres, y};
            if (const double gap = distance(centre, nearest_point(wall, centre)) - half_diagonal; gap < reach) {
                visit(row * m_columns + column, static_cast<float>(std::max(0.0, gap)));
            }
        }
    }
}

NearestWall WallIndex::nearest(Vec position, float limit) const {
    float least = limit * limit;
    Vec offset;
    const Wall* found = nullptr;
    for (const Entry entry : near(position)) {
        if (entry.distance * entry.distance >= least) {
            break;
        }
        const Wall& candidate = wall(entry);
        const Vec along = candidate.to - candidate.from;
        const Vec from_start = position - candidate.from;
        const Vec away = from_start - along * std::clamp(dot(from_start, along) * candidate.inverse_square, 0.0F, 1.0F);
        if (dot(away, away) < least) {
            least = dot(away, away);
            offset = away;
            found = &candidate;
        }
    }
    if (found == nullptr) {
        return {limit, {}};
    }
    const float distance = std::sqrt(least);
    if (distance < 1e-3F) {
        const Vec along = found->to - found->from;
        return {distance, Vec{-along.y, along.x} * std::sqrt(found->inverse_square)};
    }
    return {distance, offset * (1 / distance)};
}

bool WallIndex::blocks(Vec from, Vec to) const {
    const Vec move = to - from;
    return std::ranges::any_of(near(from), [&](Entry entry) {
        const Wall& other = wall(entry);
        const Vec along = other.to - other.from;
        return cross(along, from - other.from) >= 0 && cross(along, to - other.from) < 0 &&
               cross(move, other.from - from) * cross(move, other.to - from) <= 0;
    });
}

bool WallIndex::keeps_clear(Vec from, Vec to, float margin) const {
    const Vec middle = (from + to) * 0.5F;
    const float half = std::sqrt(dot(to - middle, to - middle));
    if (half + margin > m_reach || half == 0) {
        return false;
    }
    const Vec forward = (to - middle) * (1 / half);
    const auto apart = [](float a, float b, float gap) { return std::max(std::min(a, b), -std::max(a, b)) >= gap; };
    for (const Entry entry : near(middle)) {
        if (entry.distance >= half + margin) {
            break;
        }
        // A line along the move, across it or along the wall must part the two.
        const Wall& other = wall(entry);
        const Vec start = other.from - middle;
        const Vec end = other.to - middle;
        const Vec along = (end - start) * std::sqrt(other.inverse_square);
        if (!apart(cross(forward, start), cross(forward, end), margin) &&
            !apart(dot(forward, start), dot(forward, end), half + margin) &&
            !apart(cross(along, from - other.from), cross(along, to - other.from), margin)) {
            return false;
        }
    }
    return true;
}

}  // namespace scenario::crowd
