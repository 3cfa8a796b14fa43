// A made-up town: a gently bent grid of streets, filled with blocks from the middle outwards.

#include <scenario/diagnostic.hpp>
#include <scenario/random.hpp>
#include <scenario/town/generate.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

namespace scenario {
namespace {

constexpr double path_width = 2;
constexpr double door_spacing = 2;  ///< Paths meet a street at multiples of this, so no piece of street is tiny.
constexpr double margin = 20;

/// One line of the grid. Lengths here are metres.
struct Street {
    double at{};
    double width{};
};

std::vector<Street> lay_streets(int blocks, int least_gap, int most_gap, Random random) {
    std::vector<Street> streets;
    double at = 0;
    for (int line = 0; line <= blocks; ++line) {
        const bool avenue = (line - blocks / 2) % 4 == 0;
        streets.push_back({at, avenue ? 12.0 : random.between(4, 7)});
        at += door_spacing * random.between(least_gap / 2, most_gap / 2);
    }
    return streets;
}

struct BlockStyle {
    double least_frontage{};
    double most_frontage{};
    int rows{};
    int least_floors{};
    int most_floors{};
    double wood_share{};
    double steel_share{};
};

constexpr BlockStyle houses{9, 14, 2, 1, 2, 0.88, 0.08};
constexpr BlockStyle shops{14, 24, 2, 2, 5, 0.2, 0.5};
constexpr BlockStyle offices{32, 60, 1, 3, 9, 0, 0.25};

/// Builds the map with each record's position in its list as a stand-in for its ID.
class TownBuilder {
public:
    explicit TownBuilder(const TownPlan& plan)
        : m_wanted{static_cast<std::size_t>(plan.buildings)},
          m_side{static_cast<int>(std::ceil(std::sqrt(plan.buildings / 3.0))) + 2},
          m_random{plan.seed, "town"},
          m_columns{lay_streets(m_side, 52, 96, m_random.fork("columns"))},
          m_rows{lay_streets(m_side, 38, 54, m_random.fork("rows"))},
          m_phase{m_random.uniform(0, 6)} {}

    LegacyMap build() {
        const auto blocks = blocks_from_the_middle();
        for (std::size_t done = 0; m_map.buildings.size() < m_wanted; ++done) {
            const auto [column, row] = blocks.at(done);
            const bool short_of_room = m_wanted - m_map.buildings.size() > 4 * (blocks.size() - done);
            const double centrality = 1 - static_cast<double>(m_map.buildings.size()) / static_cast<double>(m_wanted);
            const double kind = short_of_room ? 1 : m_random.uniform();
            surround(column, row);
            if (kind < 0.05 && done > 0) {
                continue;  // A park.
            }
            const double office_share = 0.08 + 0.3 * centrality * centrality;
            fill(column, row, kind < office_share ? offices : (kind < office_share + 0.22 ? shops : houses));
        }
        for (const auto& [street, stops] : m_stops) {
            for (auto to = std::next(stops.begin()); to != stops.end(); ++to) {
                add_road(std::prev(to)->second, to->second, m_rows[street.second].width);
            }
        }
        return std::move(m_map);
    }

private:
    using Crossing = std::pair<int, int>;

    [[nodiscard]] std::vector<Crossing> blocks_from_the_middle() const {
        std::vector<Crossing> blocks;
        for (int column = 0; column < m_side; ++column) {
            for (int row = 0; row < m_side; ++row) {
                blocks.emplace_back(column, row);
            }
        }
        std::ranges::stable_sort(blocks, {}, [middle = m_side / 2](const Crossing& block) {
            return std::max(std::abs(block.first - middle) * 5, std::abs(block.second - middle) * 4);
        });
        return blocks;
    }

    [[nodiscard]] LegacyMap::Position bent(Point point) const {
        const double x = point.x + margin + 9 * std::sin(point.y / 95 + m_phase);
        const double y = point.y + margin + 11 * std::sin(point.x / 140 + 2 * m_phase);
        return {static_cast<std::int32_t>(std::lround(x * 1000)), static_cast<std::int32_t>(std::lround(y * 1000))};
    }

    PlaceId add_node(Point point) {
        m_map.nodes.push_back({static_cast<PlaceId>(m_map.nodes.size()), bent(point)});
        return m_map.nodes.back().id;
    }

    void add_road(PlaceId head, PlaceId tail, double width) {
        const double length = distance(m_map.nodes[head].position.metres(), m_map.nodes[tail].position.metres());
        const int lanes = width >= 12 ? 2 : 1;
        m_map.roads.push_back({.head = head,
                               .tail = tail,
                               .length = static_cast<std::int32_t>(std::lround(length * 1000)),
                               .width = static_cast<std::int32_t>(width * 1000),
                               .lanes_to_head = lanes,
                               .lanes_to_tail = lanes});
    }

    PlaceId crossing(int column, int row) {
        const auto [found, is_new] = m_crossings.try_emplace({column, row});
        if (is_new) {
            found->second = add_node({m_columns[column].at, m_rows[row].at});
        }
        return found->second;
    }

    void surround(int column, int row) {
        for (const int side : {0, 1}) {
            if (m_side_streets.emplace(column + side, row).second) {
                const PlaceId south = crossing(column + side, row);
                add_road(south, crossing(column + side, row + 1), m_columns[column + side].width);
            }
            for (const int end : {column, column + 1}) {
                m_stops[{column, row + side}][m_columns[end].at] = crossing(end, row + side);
            }
        }
    }

    void fill(int column, int row, const BlockStyle& style) {
        const double west = m_columns[column].at + m_columns[column].width / 2 + 1;
        const double east = m_columns[column + 1].at - m_columns[column + 1].width / 2 - 1;
        const double depth = m_rows[row + 1].at - m_rows[row].at - (m_rows[row].width + m_rows[row + 1].width) / 2;
        const int first_side = m_random.between(0, 1);
        for (int turn = 0; turn < style.rows; ++turn) {
            const int side = (first_side + turn) % 2;
            for (double left = west; left < east && m_map.buildings.size() < m_wanted;) {
                double right = left + m_random.uniform(style.least_frontage, style.most_frontage);
                right = east - right < style.least_frontage * 0.7 ? east : right;
                add_building({column, row + side}, side == 0 ? 1 : -1, {left + 0.7, right - 0.7}, depth / style.rows,
                             style);
                left = right;
            }
        }
    }

    /// A building that fronts `street` over `span`, and reaches north (`inward` 1) or south (-1) into its lot.
    void add_building(Crossing street, double inward, std::pair<double, double> span, double lot_depth,
                      const BlockStyle& style) {
        const auto [left, right] = span;
        const Street& line = m_rows[street.second];
        const double front = line.at + inward * (line.width / 2 + m_random.uniform(1.5, 3));
        const double back = line.at + inward * (line.width / 2 + lot_depth * m_random.uniform(0.75, 0.92));
        Polygon corners{{left, front}, {right, front}, {right, back}, {left, back}};
        if (m_random.uniform() < 0.35) {
            const Point notch{std::lerp(left, right, m_random.uniform(0.55, 0.7)), std::lerp(front, back, 0.6)};
            corners = {corners[0], corners[1], {right, notch.y}, notch, {notch.x, back}, corners[3]};
        }

        const double door_x = door_spacing * std::round((left + right) / 2 / door_spacing);
        const auto [stop, is_new] = m_stops[street].try_emplace(door_x);
        if (is_new) {
            stop->second = add_node({door_x, line.at});
        }
        const PlaceId door = add_node({door_x, front});
        add_road(stop->second, door, path_width);

        LegacyMap::Building building{.position = bent({(left + right) / 2, (front + back) / 2}), .entrances = {door}};
        for (Point& corner : corners) {
            corner = building.outline.emplace_back(bent(corner)).metres();
        }
        building.outline.push_back(building.outline.front());
        const double material = m_random.uniform();
        if (material >= style.wood_share) {
            building.material =
                material < style.wood_share + style.steel_share ? Material::steel : Material::reinforced_concrete;
        }
        building.floors =
            m_random.between(style.least_floors, building.material == Material::wood ? 2 : style.most_floors);
        building.shape_id = static_cast<std::int32_t>(m_map.buildings.size()) + 1;
        building.ground_area = static_cast<std::int32_t>(std::lround(std::abs(signed_area(corners)) * 100));
        building.total_area = building.ground_area * building.floors;
        m_map.buildings.push_back(std::move(building));
    }

    std::size_t m_wanted;
    int m_side;
    Random m_random;
    std::vector<Street> m_columns;
    std::vector<Street> m_rows;
    double m_phase;
    LegacyMap m_map;
    std::map<Crossing, PlaceId> m_crossings;
    std::set<Crossing> m_side_streets;                      ///< Each runs north from its crossing.
    std::map<Crossing, std::map<double, PlaceId>> m_stops;  ///< The nodes along the street east of a crossing, by x.
};

/// Hands out IDs from 1, passing over those that the plan reserves.
class Numbering {
public:
    explicit Numbering(const TownPlan& plan) {
        for (const auto* ids : {&plan.building_ids, &plan.road_ids}) {
            for (const PlaceId id : *ids) {
                if (!m_reserved.insert(id).second) {
                    throw Error{fmt::format("ID {} is asked for twice", id), "roads and buildings share one ID space"};
                }
            }
        }
    }

    PlaceId next() {
        while (m_reserved.contains(++m_last)) {
        }
        return m_last;
    }

    /// Gives the `reserved` IDs to the largest records, and the next free ones to the rest.
    template <typename Record, typename Size>
    void number(std::vector<Record>& records, const std::vector<PlaceId>& reserved, std::string_view kind, Size size) {
        if (reserved.size() > records.size()) {
            throw Error{fmt::format("{} {} IDs are asked for, but the town has only {}", reserved.size(), kind,
                                    records.size())};
        }
        std::vector<std::size_t> order(records.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) { return size(records[i]); });
        std::sort(order.begin() + std::ssize(reserved), order.end());
        for (std::size_t rank = 0; rank < order.size(); ++rank) {
            records[order[rank]].id = rank < reserved.size() ? reserved[rank] : next();
        }
    }

private:
    std::set<PlaceId> m_reserved;
    PlaceId m_last{};
};

}  // namespace

LegacyMap generate_town(const TownPlan& plan) {
    if (plan.buildings < 1 || plan.buildings > TownPlan::most_buildings) {
        throw Error{fmt::format("a town has 1 to {} buildings, not {}", TownPlan::most_buildings, plan.buildings)};
    }
    Numbering numbering{plan};
    LegacyMap map = TownBuilder{plan}.build();
    numbering.number(map.buildings, plan.building_ids, "building",
                     [](const auto& building) { return building.total_area; });
    numbering.number(map.roads, plan.road_ids, "road",
                     [](const auto& road) { return std::int64_t{road.length} * road.width; });
    for (auto& node : map.nodes) {
        node.id = numbering.next();
    }
    for (auto& road : map.roads) {
        road.head = map.nodes[road.head].id;
        road.tail = map.nodes[road.tail].id;
    }
    for (auto& building : map.buildings) {
        building.entrances.front() = map.nodes[building.entrances.front()].id;
    }
    link_nodes(map);
    return map;
}

}  // namespace scenario
