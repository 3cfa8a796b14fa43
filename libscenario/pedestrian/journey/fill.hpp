#pragma once

#include <scenario/crowd.hpp>
#include <scenario/field.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "libscenario/pedestrian/field/grid.hpp"

namespace scenario::journey {

/// So many people in a room, on `level:NAME`, or in `all` of the building.
struct Filling {
    std::string place;
    std::size_t people{};
};

/// Spreads people evenly over parts of a building. Their goal is the exit.
class Filler {
public:
    /// The field must outlive it. Throws Error if it has no exit or no such place, and warns of a place that is too
    /// small, or has floor that is walled in.
    Filler(const Field& field, std::span<const Filling> fillings, Reporter& reporter);

    /// They set off between the two times. Any thread may call it.
    [[nodiscard]] std::vector<Trip> draw(std::uint64_t seed, double earliest, double latest) const;

private:
    struct Spot {
        LevelIndex level{};
        field::Square square;
    };
    struct Part {
        std::size_t people{};
        std::vector<Spot> spots;
    };

    /// Adds the spots of one level that lie in the areas, or all if there are none. Gives how many are walled in.
    std::size_t add_spots(LevelIndex level, const std::vector<Polygon>& areas, std::vector<Spot>& spots) const;

    const Field& m_field;
    GoalIndex m_exit;
    std::vector<Part> m_parts;
};

}  // namespace scenario::journey
