#include "libscenario/pedestrian/journey/fill.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "libscenario/base/core/words.hpp"
#include "libscenario/pedestrian/field/data.hpp"
#include "libscenario/pedestrian/layout/names.hpp"

namespace scenario::journey {
namespace {

constexpr std::string_view level_prefix = "level:";
constexpr double standing_room_metres = 0.2;
constexpr double densest_fill = 4;
constexpr double least_noticed_square_metres = 2;

GoalIndex exit_goal(const Field& field) {
    const auto exit = field.find_goal("exit");
    if (!exit) {
        throw Error{"the field has no exit for these people to leave by",
                    "mark one in the plan, or give its place to layoutgen with --exit X,Y"};
    }
    return *exit;
}

/// By level, in metres. A level with no areas is meant whole.
std::map<LevelIndex, std::vector<Polygon>> areas_called(const Field& field, const std::string& name) {
    const auto levels = levels_of(field.layout());
    std::set<std::string> rooms;
    for (const Layout& level : levels) {
        std::ranges::for_each(level.rooms, [&](const Goal& room) { rooms.insert(room.name); });
    }
    const bool is_exact = rooms.contains(name);
    if (!is_exact && lower_case(name).starts_with(level_prefix)) {
        return {{find_level(field.layout(), trim(std::string_view{name}.substr(level_prefix.size()))), {}}};
    }
    const bool is_all = name == "all" || (!is_exact && lower_case(name) == "all");
    std::map<LevelIndex, std::vector<Polygon>> found;
    for (LevelIndex level = 0; level < levels.size(); ++level) {
        if (is_all) {
            found.try_emplace(level);
            continue;
        }
        for (const Goal& room : levels[level].rooms) {
            const bool is_meant = is_exact ? room.name == name : lower_case(room.name) == lower_case(name);
            for (Polygon area : is_meant ? room.areas : std::vector<Polygon>{}) {
                std::ranges::for_each(area, [&](Point& point) { point = point * field.metres_per_pixel(); });
                found[level].push_back(std::move(area));
            }
        }
    }
    if (found.empty()) {
        std::vector<std::string> names(rooms.size());
        std::ranges::transform(rooms, names.begin(), in_quotes);
        throw Error{"the field has no room " + in_quotes(name),
                    "give all, or a level as in level:0" + (names.empty() ? "" : ", or " + listed(names, 30, "or"))};
    }
    return found;
}

}  // namespace

Filler::Filler(const Field& field, std::span<const Filling> fillings, Reporter& reporter)
    : m_field{field}, m_exit{exit_goal(field)} {
    const double cell_area = field.cell_metres() * field.cell_metres();
    for (const auto& [place, people] : fillings) {
        Part& part = m_parts.emplace_back(Part{people});
        std::size_t walled_in = 0;
        for (const auto& [level, areas] : areas_called(field, place)) {
            walled_in += add_spots(level, areas, part.spots);
        }
        if (part.spots.empty()) {
            throw Error{in_quotes(place) + " has no floor to stand on", "layoutgen's --overlay shows the floor"};
        }
        if (const double area = cell_area * static_cast<double>(walled_in); area >= least_noticed_square_metres) {
            reporter.warn({}, fmt::format("{:.0f} square metres of {} lead to no exit and no stairs, and get no people",
                                          area, in_quotes(place)));
        }
        if (const double area = cell_area * static_cast<double>(part.spots.size());
            static_cast<double>(people) > densest_fill * area) {
            reporter.warn(
                {},
                fmt::format("{} people do not fit on the {:.0f} square metres of {}", people, area, in_quotes(place)),
                "some will appear only when others have left");
        }
    }
}

std::size_t Filler::add_spots(LevelIndex level, const std::vector<Polygon>& areas, std::vector<Spot>& spots) const {
    const Field& floor = m_field.level(level);
    const field::Grid& grid = floor.data().grid;
    std::vector<GoalIndex> ways_out{m_exit};
    for (LinkEnd end = 0; end < 2 * m_field.layout().links.size(); ++end) {
        if (!floor.goals()[m_field.goal_of(end)].areas.empty()) {
            ways_out.push_back(m_field.goal_of(end));
        }
    }
    Box box = areas.empty() ? floor.bounds() : Box{};
    for (const Polygon& area : areas) {
        std::ranges::for_each(area, [&](Point corner) { box.include(corner); });
    }
    const field::Square first = field::square_of(grid, box.min);
    const field::Square last = field::square_of(grid, box.max);
    const std::size_t before = spots.size();
    std::vector<Spot> walled_in;
    for (std::size_t block = 0; block < grid.blocks.size(); ++block) {
        const field::Square corner = field::corner_of_block(grid, block);
        const std::uint32_t rows = grid.blocks[block] == 0 ? 0 : std::min(last.row + 1, corner.row + field::block_side);
        const std::uint32_t columns = std::min(last.column + 1, corner.column + field::block_side);
        for (std::uint32_t row = std::max(first.row, corner.row); row < rows; ++row) {
            for (std::uint32_t column = std::max(first.column, corner.column); column < columns; ++column) {
                const Cell cell = grid.at(column, row);
                const auto holds = [&](const Polygon& area) {
                    return contains(area, field::centre_of(grid, {column, row}));
                };
                if (cell == no_cell ||
                    floor.data().clearances[cell] * field::clearance_unit_metres < standing_room_metres ||
                    !(areas.empty() || std::ranges::any_of(areas, holds))) {
                    continue;
                }
                const auto is_open = [&](GoalIndex goal) { return floor.heading(goal, cell).reachable(); };
                (std::ranges::any_of(ways_out, is_open) ? spots : walled_in).push_back({level, {column, row}});
            }
        }
    }
    // Where nothing leads out, people are placed all the same, so that the result shows them.
    if (spots.size() == before) {
        spots.insert(spots.end(), walled_in.begin(), walled_in.end());
        return 0;
    }
    return walled_in.size();
}

std::vector<Trip> Filler::draw(std::uint64_t seed, double earliest, double latest) const {
    const Random places{seed, "fill"};
    const Random speeds{seed, "free speed"};
    std::vector<Trip> trips;
    for (const Part& part : m_parts) {
        for (std::size_t count = 0; count < part.people; ++count) {
            Random random = places.fork(trips.size());
            const auto [level, square] = part.spots[random.below(part.spots.size())];
            const Point centre = field::centre_of(m_field.level(level).data().grid, square);
            // Within this distance of the centre there is no wall.
            const double stray = std::min(m_field.cell_metres(), standing_room_metres) / 2;
            trips.push_back({.position = centre + Point{random.uniform(-stray, stray), random.uniform(-stray, stray)},
                             .start = random.uniform(earliest, latest),
                             .walker = {.goal = m_exit, .speed = draw_free_speed(speeds.fork(trips.size()))},
                             .level = static_cast<std::uint16_t>(level)});
        }
    }
    return trips;
}

}  // namespace scenario::journey
