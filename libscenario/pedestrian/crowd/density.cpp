#include "libscenario/pedestrian/crowd/density.hpp"

#include <algorithm>
#include <cmath>

namespace scenario::crowd {
namespace {

/// A person's window reaches one square further, and the windows of those squares one more.
constexpr int border_squares = 2;
constexpr int window_squares = 9;
constexpr int samples_per_side = 5;

}  // namespace

int level_of_service(double persons_per_square_metre) {
    return static_cast<int>(std::ranges::count_if(
        fruin_square_metres, [&](double square_metres) { return persons_per_square_metre * square_metres > 1; }));
}

PeakDensity::PeakDensity(const Field& field)
    : m_field{field},
      m_origin{std::floor(field.bounds().min.x), std::floor(field.bounds().min.y)},
      m_columns{static_cast<int>(std::ceil(field.bounds().max.x - m_origin.x))},
      m_rows{static_cast<int>(std::ceil(field.bounds().max.y - m_origin.y))},
      m_blocks(block_index(m_columns + border_squares, m_rows + border_squares) + 1) {}

std::size_t PeakDensity::block_index(int column, int row) const {
    const std::size_t block_columns = (m_columns + 2 * border_squares) / block_side + 1;
    return (row + border_squares) / block_side * block_columns + (column + border_squares) / block_side;
}

PeakDensity::Square& PeakDensity::measured(int column, int row) {
    auto& block = m_blocks[block_index(column, row)];
    if (!block) {
        block = std::make_unique<Block>();
    }
    Square& square =
        (*block)[(row + border_squares) % block_side * block_side + (column + border_squares) % block_side];
    if (square.floor_area >= 0) {
        return square;
    }
    const Point centre = m_origin + Point{column + 0.5, row + 0.5};
    if (m_field.wall_distance(centre, 1) > std::sqrt(0.5)) {
        square.floor_point = centre;
        square.floor_area = m_field.on_floor(centre) ? 1 : 0;
        return square;
    }
    int on_floor = 0;
    for (int sample = 0; sample < samples_per_side * samples_per_side; ++sample) {
        const int across = sample % samples_per_side - samples_per_side / 2;
        const int down = sample / samples_per_side - samples_per_side / 2;
        const Point point = centre + Point{1.0 * across, 1.0 * down} / samples_per_side;
        if (m_field.on_floor(point) &&
            (on_floor++ == 0 || distance(point, centre) < distance(square.floor_point, centre))) {
            square.floor_point = point;
        }
    }
    square.floor_area = static_cast<float>(on_floor) / (samples_per_side * samples_per_side);
    return square;
}

PeakDensity::Square& PeakDensity::linked(int column, int row) {
    Square& square = measured(column, row);
    if (!square.linked && square.floor_area > 0) {
        for (int bit = 0; bit < window_squares; ++bit) {
            const Square& other = measured(column + bit % 3 - 1, row + bit / 3 - 1);
            if (&other == &square ||
                (other.floor_area > 0 && m_field.in_sight(square.floor_point, other.floor_point))) {
                square.window |= 1U << bit;
                square.window_area += other.floor_area;
            }
        }
        square.linked = true;
    }
    return square;
}

void PeakDensity::record(std::span<const AgentState> agents) {
    for (const AgentState& agent : agents) {
        const int column = static_cast<int>(std::clamp(agent.position.x - m_origin.x, 0.0, m_columns - 1.0));
        const int row = static_cast<int>(std::clamp(agent.position.y - m_origin.y, 0.0, m_rows - 1.0));
        const std::uint16_t window = linked(column, row).window;
        for (int bit = 0; bit < window_squares; ++bit) {
            if ((window >> bit & 1U) != 0) {
                Square& square = linked(column + bit % 3 - 1, row + bit / 3 - 1);
                if (square.people++ == 0) {
                    m_touched.push_back(&square);
                }
            }
        }
    }
    for (Square* square : m_touched) {
        // A scrap of floor in a corner would make a crush of one person.
        square->peak = std::max(square->peak, static_cast<float>(square->people) / std::max(square->window_area, 1.0F));
        square->people = 0;
        m_highest = std::max(m_highest, square->peak);
    }
    m_touched.clear();
}

float PeakDensity::at(int column, int row) const {
    if (column < 0 || row < 0 || column >= m_columns || row >= m_rows || !m_blocks[block_index(column, row)]) {
        return 0;
    }
    const Block& block = *m_blocks[block_index(column, row)];
    return block[(row + border_squares) % block_side * block_side + (column + border_squares) % block_side].peak;
}

void PeakDensity::for_each(const std::function<void(int, int, float)>& visit) const {
    for (int top = -border_squares; top < m_rows; top += block_side) {
        for (int left = -border_squares; left < m_columns; left += block_side) {
            const auto& block = m_blocks[block_index(left, top)];
            for (int i = 0; block && i < block_side * block_side; ++i) {
                if ((*block)[i].peak > 0) {
                    visit(left + i % block_side, top + i / block_side, (*block)[i].peak);
                }
            }
        }
    }
}

Crowding::Crowding(const Field& building) : m_building{building} {
    m_levels.reserve(building.level_count());
    for (LevelIndex level = 0; level < building.level_count(); ++level) {
        m_levels.emplace_back(building.level(level));
    }
}

void Crowding::record(std::span<const AgentState> agents) {
    std::vector<std::vector<AgentState>> by_level(m_levels.size());
    for (const AgentState& agent : agents) {
        if (!agent.on_link) {
            by_level[agent.level].push_back(agent);
        }
    }
    for (std::size_t level = 0; level < m_levels.size(); ++level) {
        m_levels[level].record(by_level[level]);
    }
}

float Crowding::highest() const {
    return std::ranges::max_element(m_levels, {}, &PeakDensity::highest)->highest();
}

Box Crowding::bounds() const {
    Box box;
    for (const PeakDensity& level : m_levels) {
        box.include(level.origin());
        box.include(level.origin() + Point{1.0 * level.columns(), 1.0 * level.rows()});
    }
    return box;
}

}  // namespace scenario::crowd
