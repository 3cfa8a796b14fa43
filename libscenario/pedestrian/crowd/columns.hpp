#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <span>
#include <utility>

namespace scenario::crowd {

/// The most agents that one vector holds.
inline constexpr std::size_t max_lanes = 16;

/// How to copy rows into a new order. Most keep their neighbours, so they go in blocks, and each block overwrites what
/// the one before copied too much. The last rows go one by one, as the rows beyond may be another thread's.
struct RowMoves {
    static constexpr std::uint32_t block_rows = 8;
    static constexpr std::size_t most_rows = 1024;
    struct Move {
        std::uint32_t from;
        std::uint32_t to;
    };

    /// `rows` are the old numbers of the new rows, and no more than most_rows.
    void plan(std::span<const std::uint32_t> rows) {
        const auto size = static_cast<std::uint32_t>(rows.size());
        Move* end = storage.data();
        std::uint32_t row = 0;
        for (std::uint32_t expected = ~0U, left = 0; row + block_rows <= size; expected = rows[row++] + 1) {
            const std::uint32_t begins = std::uint32_t{rows[row] != expected} | std::uint32_t{left == 0};
            *end = {rows[row], row};
            end += begins;
            left = begins != 0 ? block_rows - 1 : left - 1;
        }
        blocks = {storage.data(), end};
        for (; row < size; ++row) {
            *end++ = {rows[row], row};
        }
        last_rows = {storage.data() + blocks.size(), end};
    }

    std::array<Move, most_rows + 1> storage;
    std::span<const Move> blocks;
    std::span<const Move> last_rows;
};

/// An array for each field of the agents. Vector code may read and write up to max_lanes rows past the end.
template <typename Value, typename Name>
class Columns {
public:
    static constexpr auto count = static_cast<std::size_t>(Name::count);

    [[nodiscard]] std::size_t size() const { return m_size; }
    [[nodiscard]] Value* operator[](Name name) { return column(static_cast<std::size_t>(name)); }
    [[nodiscard]] const Value* operator[](Name name) const { return column(static_cast<std::size_t>(name)); }

    /// Keeps the rows that remain. Up to max_lanes new rows are zero, and any further ones unset.
    void resize(std::size_t size) {
        if (size + max_lanes > m_stride) {
            // Rows that are never written cost nothing, but the allocator keeps the smaller blocks that are freed.
            grow(size + std::min<std::size_t>(7 * size, 1U << 20U) + size / 2 + max_lanes);
        } else if (size == m_size) {
            return;
        }
        for (std::size_t i = 0; i < count; ++i) {
            std::fill_n(column(i) + size, max_lanes, Value{});
        }
        m_size = size;
    }

    /// Fills the rows from `first` on with the given rows of `source`.
    void gather(std::size_t first, const Columns& source, const RowMoves& moves) {
        const Value* const from = source.m_values.get();
        Value* const to = m_values.get() + first;
        const std::size_t from_stride = source.m_stride;
        const std::size_t to_stride = m_stride;
        const auto copy = [&](RowMoves::Move move, std::size_t rows) {
#pragma GCC unroll 16
            for (std::size_t i = 0; i < count; ++i) {
                std::memcpy(to + i * to_stride + move.to, from + i * from_stride + move.from, rows * sizeof(Value));
            }
        };
        for (const RowMoves::Move move : moves.blocks) {
            copy(move, RowMoves::block_rows);
        }
        for (const RowMoves::Move move : moves.last_rows) {
            copy(move, 1);
        }
    }

private:
    static constexpr std::align_val_t alignment{64};
    struct Release {
        void operator()(Value* values) const { ::operator delete[](values, alignment); }
    };

    [[nodiscard]] Value* column(std::size_t index) const { return m_values.get() + index * m_stride; }

    void grow(std::size_t rows) {
        constexpr std::size_t per_line = static_cast<std::size_t>(alignment) / sizeof(Value);
        // An odd number of cache lines, so that the columns do not compete for the same cache sets.
        const std::size_t stride = ((rows / per_line + 1) | 1U) * per_line;
        std::unique_ptr<Value, Release> values{
            static_cast<Value*>(::operator new[](count * stride * sizeof(Value), alignment))};
        for (std::size_t i = 0; i < count; ++i) {
            std::fill_n(std::copy_n(column(i), m_size, values.get() + i * stride), max_lanes, Value{});
        }
        m_values = std::move(values);
        m_stride = stride;
    }

    std::unique_ptr<Value, Release> m_values;
    std::size_t m_stride{};
    std::size_t m_size{};
};

/// What changes in every step. Positions are from the middle of the floor, where floats are most precise.
enum class Motion {
    x,
    y,
    velocity_x,
    velocity_y,
    heading_x,  ///< A unit vector, or zero for someone who is held.
    heading_y,
    wall_x,  ///< The unit vector away from the nearest wall, or zero if none is near enough to be felt.
    wall_y,
    clearance,    ///< The distance to that wall; with none near, a lower bound.
    stall,        ///< Seconds at a standstill.
    urgency,      ///< From 0 to 1: how long they have been held up in a wide crowd.
    fuller_side,  ///< From -1 to 1: how many more people were to the right than to the left, at the last look.
    walked,
    count
};

enum class Body { speed, radius, count };

enum class Label {
    id,
    status,  ///< The goal's index, and the flags below.
    count
};

inline constexpr std::uint32_t status_held = 1U << 31U;
inline constexpr std::uint32_t status_waits = 1U << 30U;  ///< Is held, and does not leave, on entering the goal.
inline constexpr std::uint32_t status_gone = 1U << 29U;   ///< Has left, and loses the row in the next step.
inline constexpr std::uint32_t status_open = 1U
                                             << 28U;  ///< Has the heading and the clearance of their cell, unchanged.
inline constexpr std::uint32_t status_goal = status_open - 1;

using Motions = Columns<float, Motion>;
using Bodies = Columns<float, Body>;
using Labels = Columns<std::uint32_t, Label>;

}  // namespace scenario::crowd
