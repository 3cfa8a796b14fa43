#pragma once

#include <scenario/crowd.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "libscenario/crowd/floor.hpp"
#include "libscenario/crowd/people.hpp"

namespace scenario::crowd {

/// Applies the rules of walking to the people on a floor: where they head, and how a step moves them.
class Walking {
public:
    Walking(const Field& field, const Forces& forces);

    [[nodiscard]] const Floor& floor() const { return m_floor; }
    [[nodiscard]] People& people() { return m_people; }

    /// Gives the new row.
    std::size_t add(const Entrant& entrant, Vec position);
    void set_status(std::size_t row, std::uint32_t status);
    /// Renumbers the rows, and gives those of the people who entered their goals.
    std::vector<std::uint32_t> step(std::uint64_t noise_key);

private:
    [[nodiscard]] Vec heading_for(std::size_t row, const Spot& spot);
    void set_surroundings(std::size_t row, NearestWall wall, Vec heading);
    /// Keeps the moves that the forces began on the floor, and reads the field where they end.
    void finish_moves(const Piece& piece, std::vector<std::uint32_t>& arrivals);
    /// For someone who is held, near a wall or at their goal. True if they arrive.
    bool finish_hindered_move(std::size_t row, Cell cell);

    Forces m_forces;
    Floor m_floor;
    People m_people;
    std::uint64_t m_steps{};
    std::vector<std::vector<std::uint32_t>> m_arrivals;
};

}  // namespace scenario::crowd
