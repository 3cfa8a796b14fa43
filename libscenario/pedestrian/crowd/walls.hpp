#pragma once

#include <scenario/geometry.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace scenario::crowd {

struct Vec {
    float x{};
    float y{};

    friend bool operator==(Vec, Vec) = default;
    friend Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
    friend Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
    friend Vec operator*(Vec a, float factor) { return {a.x * factor, a.y * factor}; }
    friend float dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
    friend float cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
};

/// The floor lies where cross(to - from, point - from) > 0.
struct Wall {
    Vec from;
    Vec to;
    float inverse_square{};  ///< Of its length.
};

struct NearestWall {
    float distance{};
    Vec away;  ///< A unit vector, or zero if no wall is within the limit.
};

/// For each square of a coarse grid, the exact walls within `reach` of it. The field's own index answers at any
/// distance, but is several times slower for the question that every step asks; the benchmark `wall_lookups` shows it.
class WallIndex {
public:
    struct Entry {
        std::uint32_t wall{};
        float distance{};  ///< No part of the square is nearer to the wall. A square's entries rise by this.
    };

    /// Positions are measured from `origin`.
    WallIndex(const std::vector<Segment>& walls, const Box& bounds, Point origin, double reach,
              double least_square_metres = 1);

    [[nodiscard]] std::span<const Entry> near(Vec position) const {
        const int square = square_at(position);
        return {m_entries.data() + m_starts[square], m_entries.data() + m_starts[square + 1]};
    }

    /// Asks the processor for what near() will read.
    [[gnu::always_inline]] void prefetch(Vec position) const { __builtin_prefetch(&m_starts[square_at(position)]); }

    [[nodiscard]] const Wall& wall(Entry entry) const { return m_walls[entry.wall]; }

    /// `limit` must be within the reach.
    [[nodiscard]] NearestWall nearest(Vec position, float limit) const;

    /// Whether a move, no longer than the reach, leaves the floor.
    [[nodiscard]] bool blocks(Vec from, Vec to) const;
    /// True only if no wall comes within `margin` of a move. It may be false near a corner, and is false for a long
    /// move.
    [[nodiscard]] bool keeps_clear(Vec from, Vec to, float margin) const;

private:
    [[nodiscard]] int square_at(Vec position) const {
        const Vec at = (position - m_corner) * m_squares_per_metre;
        return std::clamp(static_cast<int>(at.y), 0, m_rows - 1) * m_columns +
               std::clamp(static_cast<int>(at.x), 0, m_columns - 1);
    }

    template <typename Visit>
    void visit_squares(const Segment& wall, double reach, const Visit& visit) const;

    Vec m_corner;
    float m_reach;
    double m_square_metres;
    float m_squares_per_metre;
    int m_columns;
    int m_rows;
    std::vector<Wall> m_walls;
    std::vector<std::uint32_t> m_starts;
    std::vector<Entry> m_entries;
};

}  // namespace scenario::crowd
