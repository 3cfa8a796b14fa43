#pragma once

#include <scenario/geometry.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

namespace scenario {

/// Finds the roads or buildings near a place. A grid is built several times faster than a tree, which counts where each
/// box is asked for only a few times. It needs no GEOS, which quakesim and evacsim do not load.
class BoxGrid {
public:
    /// Empty boxes are never found.
    explicit BoxGrid(std::vector<Box> boxes) : m_boxes{std::move(boxes)} {
        for (const Box& box : m_boxes) {
            if (!box.empty()) {
                m_bounds.include(box.min);
                m_bounds.include(box.max);
            }
        }
        m_side = static_cast<std::size_t>(std::sqrt(static_cast<double>(m_boxes.size())) / 2) + 1;
        m_starts.resize(m_side * m_side + 2);
        for (const Box& box : m_boxes) {
            for_squares(box, [&](std::size_t square) { ++m_starts[square + 2]; });
        }
        std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
        m_items.resize(m_starts.back());
        for (std::uint32_t item = 0; item < m_boxes.size(); ++item) {
            for_squares(m_boxes[item], [&](std::size_t square) { m_items[m_starts[square + 1]++] = item; });
        }
    }

    /// Calls `visit` once with the number of each box that overlaps `box`.
    template <typename Visit>
    void each(const Box& box, const Visit& visit) const {
        for_squares(box, [&](std::size_t square) {
            for (std::size_t i = m_starts[square]; i < m_starts[square + 1]; ++i) {
                const Box& other = m_boxes[m_items[i]];
                const Point corner{std::max(box.min.x, other.min.x), std::max(box.min.y, other.min.y)};
                if (corner.x <= std::min(box.max.x, other.max.x) && corner.y <= std::min(box.max.y, other.max.y) &&
                    row(corner) * m_side + column(corner) == square) {
                    visit(m_items[i]);
                }
            }
        });
    }

private:
    [[nodiscard]] std::size_t step(double offset, double length) const {
        const auto side = static_cast<double>(m_side);
        return static_cast<std::size_t>(std::clamp(offset / (length + 1) * side, 0.0, side - 1));
    }
    [[nodiscard]] std::size_t column(Point point) const { return step(point.x - m_bounds.min.x, m_bounds.width()); }
    [[nodiscard]] std::size_t row(Point point) const { return step(point.y - m_bounds.min.y, m_bounds.height()); }

    template <typename Visit>
    void for_squares(const Box& box, const Visit& visit) const {
        if (box.empty()) {
            return;
        }
        for (std::size_t y = row(box.min), last = row(box.max); y <= last; ++y) {
            for (std::size_t x = column(box.min), end = column(box.max); x <= end; ++x) {
                visit(y * m_side + x);
            }
        }
    }

    std::vector<Box> m_boxes;
    Box m_bounds;
    std::size_t m_side{};
    std::vector<std::size_t> m_starts;
    std::vector<std::uint32_t> m_items;
};

}  // namespace scenario
