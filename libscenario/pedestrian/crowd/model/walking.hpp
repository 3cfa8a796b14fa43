#pragma once

#include <scenario/crowd.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "libscenario/pedestrian/crowd/floor.hpp"
#include "libscenario/pedestrian/crowd/model/forces.hpp"
#include "libscenario/pedestrian/crowd/model/strides.hpp"
#include "libscenario/pedestrian/crowd/people.hpp"

namespace scenario::crowd {

/// Applies the rules of walking to the people on a floor: where they head, and how a step moves them.
class Walking {
public:
    Walking(const Field& field, const Forces& forces);

    [[nodiscard]] const Floor& floor() const { return m_floor; }
    [[nodiscard]] People& people() { return m_people; }
    [[nodiscard]] const Strides& strides() const { return m_strides; }

    /// Gives the new row.
    std::size_t add(const Entrant& entrant, Vec position);
    void set_status(std::size_t row, std::uint32_t status);
    /// Renumbers the rows, and gives those of the people who entered their goals.
    std::span<const std::uint32_t> step(std::uint64_t noise_key);
    /// Gives new rows to all who stride near a place where something is about to change.
    void end_strides_near(Vec position) { resume(m_strides.end_near(position)); }

private:
    struct Readers;

    void resume(std::span<const Stride> strides);
    [[nodiscard]] Vec heading_for(std::size_t row, const Spot& spot);
    void set_surroundings(std::size_t row, NearestWall wall, Vec heading);
    /// With this clearance or more, a step feels no wall and meets none.
    [[nodiscard]] float open_clearance() const;
    void move_piece(const Scene& scene, const Piece& piece, std::vector<std::uint32_t>& arrivals);
    void find_readers(std::size_t first, std::size_t end, Readers& readers);
    void find_cells(Readers& readers);
    /// Keeps the moves that the forces began on the floor, and reads the field where they end.
    void finish_moves(Readers& readers, std::vector<std::uint32_t>& arrivals);
    /// For someone who is held, near a wall or at their goal. True if they arrive.
    bool finish_hindered_move(std::size_t row);

    Forces m_forces;
    LaneConstants m_constants{m_forces};
    Floor m_floor;
    People m_people;
    Strides m_strides;
    std::uint64_t m_steps{};
    std::vector<std::vector<std::uint32_t>> m_arrivals;
};

}  // namespace scenario::crowd
