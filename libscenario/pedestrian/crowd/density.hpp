#pragma once

#include <scenario/crowd.hpp>
#include <scenario/field.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace scenario::crowd {

/// Fruin's least square metres a person on a walkway, for the levels of service A to E. F is anything less.
inline constexpr std::array<double, 5> fruin_square_metres{3.24, 2.32, 1.39, 0.93, 0.46};

/// 0 for A to 5 for F.
[[nodiscard]] int level_of_service(double persons_per_square_metre);

/// The highest density that each square metre of a floor has seen. A square's density is the people in it and in
/// those of its eight neighbours that no wall hides, over the floor area of the same squares.
class PeakDensity {
public:
    explicit PeakDensity(const Field& field);

    /// Takes one moment into account. Only the positions matter.
    void record(std::span<const AgentState> agents);

    [[nodiscard]] const Field& field() const { return m_field; }
    /// The corner of the square in column 0 and row 0.
    [[nodiscard]] Point origin() const { return m_origin; }
    [[nodiscard]] int columns() const { return m_columns; }
    [[nodiscard]] int rows() const { return m_rows; }

    /// In persons/m². It is 0 where nobody came, and outside the grid.
    [[nodiscard]] float at(int column, int row) const;
    [[nodiscard]] float highest() const { return m_highest; }
    /// Calls `visit(column, row, peak)` for each square that anybody came near.
    void for_each(const std::function<void(int, int, float)>& visit) const;

private:
    struct Square {
        Point floor_point;  ///< The floor nearest to the centre.
        float floor_area{-1};
        float window_area{};
        float peak{};
        std::uint32_t people{};  ///< In the window, at the moment being recorded.
        std::uint16_t window{};  ///< A bit for each of the nine squares, row by row.
        bool linked{};
    };
    static constexpr int block_side = 16;
    using Block = std::array<Square, static_cast<std::size_t>(block_side) * block_side>;

    [[nodiscard]] std::size_t block_index(int column, int row) const;
    Square& measured(int column, int row);
    Square& linked(int column, int row);

    Field m_field;
    Point m_origin;
    int m_columns;
    int m_rows;
    float m_highest{};
    std::vector<std::unique_ptr<Block>> m_blocks;
    std::vector<Square*> m_touched;
};

/// That of each level of a building. People on links do not count.
class Crowding {
public:
    explicit Crowding(const Field& building);

    void record(std::span<const AgentState> agents);

    [[nodiscard]] const Field& building() const { return m_building; }
    [[nodiscard]] const std::vector<PeakDensity>& levels() const { return m_levels; }
    [[nodiscard]] float highest() const;
    /// In whole metres, around the squares of all levels.
    [[nodiscard]] Box bounds() const;

private:
    Field m_building;
    std::vector<PeakDensity> m_levels;
};

}  // namespace scenario::crowd
