#pragma once

#include <scenario/crowd.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "libscenario/crowd/columns.hpp"
#include "libscenario/crowd/ground.hpp"
#include "libscenario/crowd/order.hpp"

namespace scenario::crowd {

/// Someone who is about to appear.
struct Entrant {
    AgentId id{};
    std::uint32_t errand{};
    float speed{};
    float radius{};
};

/// Everybody on the floor, and how they move. A step renumbers the rows.
class People {
public:
    People(const Field& field, const Forces& forces);

    [[nodiscard]] const Ground& ground() const { return m_ground; }
    /// Those who have left keep their rows until the next step.
    [[nodiscard]] std::size_t rows() const { return m_motions.size(); }
    [[nodiscard]] AgentId id(std::size_t row) const { return m_labels[Label::id][row]; }
    [[nodiscard]] std::uint32_t errand(std::size_t row) const { return m_labels[Label::errand][row]; }
    [[nodiscard]] AgentState state(std::size_t row) const;

    /// Whether a body here would overlap nobody.
    [[nodiscard]] bool has_room(Vec position, float radius) const;
    /// Gives the new row.
    std::size_t add(const Entrant& entrant, Vec position);
    void remove(std::size_t row);
    void set_errand(std::size_t row, std::uint32_t errand);

    /// Gives the rows of those who entered their goals.
    std::vector<std::uint32_t> step(std::uint64_t noise_key);

private:
    static constexpr std::uint32_t no_row = ~0U;

    [[nodiscard]] Vec position(std::size_t row) const { return {m_motions[Motion::x][row], m_motions[Motion::y][row]}; }
    [[nodiscard]] bool overlaps(std::size_t row, Vec centre, float radius) const;
    [[nodiscard]] std::size_t bucket(int column, int line) const;
    void index_newcomer(std::size_t row);
    void stand(std::size_t row, NearestWall wall, Vec heading);
    [[nodiscard]] Vec heading_for(std::size_t row, const Footing& footing) const;

    void sort();
    /// Ends the moves that the kernel began: keeps them on the floor, and reads the field where they end.
    void land(const Piece& piece, std::vector<std::uint32_t>& arrivals);
    /// For someone who is held, near a wall or at their goal. True if they arrive.
    bool land_with_care(std::size_t row, Cell cell);

    Forces m_forces;
    Ground m_ground;
    Order m_order;
    float m_largest_radius{};
    float m_longest_move{};

    Motions m_motions;
    Builds m_builds;
    Labels m_labels;
    /// The state at the start of the step, which neighbours read while the new one is written.
    Motions m_earlier_motions;
    Builds m_spare_builds;
    Labels m_spare_labels;

    /// A hash table of the rows added since the last step: the first of each bucket, and the next of each row.
    std::vector<std::uint32_t> m_first_newcomers;
    std::vector<std::uint32_t> m_next_newcomers;
    std::vector<std::vector<std::uint32_t>> m_arrivals;
};

}  // namespace scenario::crowd
