#pragma once

#include <scenario/geometry.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace scenario::field {

/// Whether two segments cross or touch.
[[nodiscard]] bool meet(const Segment& a, const Segment& b);

/// The boundary of the floor and the lines that close its narrow gaps, indexed for exact questions.
class Walls {
public:
    Walls() = default;
    /// The first `boundary_count` segments are the boundary.
    Walls(std::vector<Segment> segments, std::size_t boundary_count);

    [[nodiscard]] const std::vector<Segment>& segments() const { return m_segments; }
    [[nodiscard]] std::size_t boundary_count() const { return m_boundary_count; }
    [[nodiscard]] const Box& bounds() const { return m_bounds; }

    [[nodiscard]] bool enclose(Point position) const;
    [[nodiscard]] bool clear(Point from, Point to) const;
    [[nodiscard]] double distance(Point position, double limit) const;
    /// In order, the segments that come within `radius` of `position`, and perhaps some more.
    [[nodiscard]] std::vector<std::uint32_t> near(Point position, double radius) const;
    /// A line across the narrowest place of each gap in the boundary that is narrower than `most_metres`.
    /// With `slack`, a sine, it may be that much narrower just beside the line, as in a passage that tapers.
    [[nodiscard]] std::vector<Segment> gaps(double most_metres, double slack = 0) const;

private:
    /// A segment that passes through one square of a row.
    struct Entry {
        std::uint32_t column;
        std::uint32_t segment;
    };

    [[nodiscard]] std::uint32_t column_of(double x) const;
    [[nodiscard]] std::uint32_t row_of(double y) const;
    template <typename Visit>
    void for_each_stretch(const Segment& segment, const Visit& visit) const;
    template <typename Visit>
    void for_each_entry(std::uint32_t row, std::uint32_t first, std::uint32_t last, const Visit& visit) const;
    template <typename Visit>
    void for_each_near(Point position, double radius, const Visit& visit) const;

    std::vector<Segment> m_segments;
    std::size_t m_boundary_count{};
    Box m_bounds;
    double m_square_metres{1};
    std::vector<std::vector<Entry>> m_rows;  ///< Each in order of column.
};

/// The walls of a floor with these rings, and a line each way across every gap narrower than `body_metres`.
[[nodiscard]] Walls close_gaps(const std::vector<Polygon>& rings, double body_metres);

}  // namespace scenario::field
