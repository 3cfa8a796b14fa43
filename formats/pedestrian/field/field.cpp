#include <scenario/formats/field.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <limits>

#include "formats/io/text/escape.hpp"
#include "formats/pedestrian/field/container.hpp"
#include "formats/pedestrian/layout/json.hpp"
#include "libscenario/base/core/parallel.hpp"
#include "libscenario/pedestrian/field/build.hpp"

namespace scenario {
namespace field {
namespace {

enum Section : std::uint8_t { layout_section, goal_section, floor_section, clearance_section, first_heading_section };

constexpr std::size_t most_section_bytes = std::size_t{1} << 30U;
constexpr double absent = std::numeric_limits<double>::quiet_NaN();

class Packer {
public:
    template <typename Value>
    void put(const Value& value) {
        append(&value, sizeof value);
    }

    template <typename List>
    void put_list(const List& list) {
        put<std::uint64_t>(list.size());
        append(list.data(), list.size() * sizeof list[0]);
    }

    [[nodiscard]] Bytes take() { return std::move(m_bytes); }

private:
    void append(const void* data, std::size_t size) {
        const auto* first = static_cast<const std::uint8_t*>(data);
        std::copy_n(first, size, std::back_inserter(m_bytes));
    }

    Bytes m_bytes;
};

class Unpacker {
public:
    Unpacker(const Sections& file, Section section) : m_file{file}, m_bytes{file.unpack(section, most_section_bytes)} {}

    template <typename Value>
    Value get() {
        Value value{};
        fill(&value, sizeof value);
        return value;
    }

    /// The number of things that follow, each of at least `bytes_each`.
    std::size_t get_count(std::size_t bytes_each) {
        const auto count = get<std::uint64_t>();
        m_file.require(count <= (m_bytes.size() - m_used) / bytes_each, "a list is longer than its section");
        return count;
    }

    template <typename List>
    List get_list() {
        List list(get_count(sizeof(typename List::value_type)), typename List::value_type{});
        fill(list.data(), list.size() * sizeof list[0]);
        return list;
    }

private:
    void fill(void* data, std::size_t size) {
        m_file.require(size <= m_bytes.size() - m_used, "a section ends early");
        std::copy_n(m_bytes.data() + m_used, size, static_cast<std::uint8_t*>(data));
        m_used += size;
    }

    const Sections& m_file;
    Bytes m_bytes;
    std::size_t m_used{};
};

bool within_limits(Point point) {
    return norm(point) <= 2 * most_coordinate_metres;
}

Bytes pack_goals(const SummaryData& field) {
    Packer out;
    out.put(field.options.cell_metres);
    out.put(field.options.clearance_metres);
    out.put(field.options.body_metres);
    out.put(field.options.cost);
    out.put<std::uint64_t>(field.goals.size());
    for (const Goal& goal : field.goals) {
        out.put_list(goal.name);
        out.put<std::uint64_t>(goal.areas.size());
        for (const Polygon& area : goal.areas) {
            out.put_list(area);
        }
    }
    for (const auto& metres : field.distances) {
        out.put(metres.value_or(absent));
    }
    return out.take();
}

void unpack_summary(const Sections& file, const Source& source, SummaryData& field) {
    const Bytes text = file.unpack(layout_section, most_section_bytes);
    const Json layout = try_parse_json(std::string{text.begin(), text.end()}).value_or(Json{});
    file.require(layout.is_object(), "its layout is not JSON");
    field.layout = layout_from_json(layout, {.file = source.name});
    file.require(field.layout.metres_per_pixel.has_value(), "its layout has no scale");

    Unpacker in{file, goal_section};
    field.options.cell_metres = in.get<double>();
    field.options.clearance_metres = in.get<double>();
    field.options.body_metres = in.get<double>();
    field.options.cost = in.get<PathCost>();
    file.require(field.options.cell_metres >= least_cell_metres && field.options.cell_metres <= most_cell_metres &&
                     field.options.cost <= PathCost::plain,
                 "its options are out of range");
    const std::size_t count = in.get_count(16);
    file.require(count <= most_goals && file.count() == first_heading_section + count,
                 "its goals do not match its sections");
    field.goals.resize(count);
    for (Goal& goal : field.goals) {
        goal.name = in.get_list<std::string>();
        goal.areas.resize(in.get_count(8));
        for (Polygon& area : goal.areas) {
            area = in.get_list<Polygon>();
            file.require(std::ranges::all_of(area, within_limits), "a goal is out of range");
        }
    }
    field.distances.resize(count * count);
    for (auto& distance : field.distances) {
        const auto metres = in.get<double>();
        distance = metres >= 0 ? std::optional{metres} : std::nullopt;
    }
}

Bytes pack_floor(const FieldData& field) {
    Packer out;
    out.put_list(field.walls.segments());
    out.put<std::uint64_t>(field.walls.boundary_count());
    for (const auto& areas : field.areas) {
        for (const Area& area : areas) {
            out.put(area.middle.value_or(Point{absent, absent}));
        }
    }
    out.put(field.grid.origin);
    out.put(field.grid.columns);
    out.put(field.grid.rows);
    out.put_list(field.grid.blocks);
    out.put<std::uint64_t>(field.grid.tiles.size());
    for (const Tile& tile : field.grid.tiles) {
        out.put(tile.floor);
    }
    return out.take();
}

Walls unpack_walls(const Sections& file, Unpacker& in) {
    auto segments = in.get_list<std::vector<Segment>>();
    const auto boundary_count = in.get<std::uint64_t>();
    const auto sound = [](const Segment& wall) { return within_limits(wall.from) && within_limits(wall.to); };
    file.require(boundary_count > 0 && boundary_count <= segments.size() && std::ranges::all_of(segments, sound),
                 "its walls are out of range");
    return {std::move(segments), boundary_count};
}

std::vector<Area> unpack_areas(const Sections& file, Unpacker& in, const Goal& goal) {
    std::vector<Area> areas;
    for (const Polygon& outline : goal.areas) {
        areas.push_back(describe_area(outline));
        if (const auto middle = in.get<Point>(); within_limits(middle) && !outline.empty()) {
            areas.back().middle = middle;
        }
    }
    file.require(std::ranges::any_of(areas, [](const Area& area) { return area.middle.has_value(); }),
                 "a goal is off the floor");
    return areas;
}

Grid unpack_grid(const Sections& file, Unpacker& in, double cell_metres) {
    Grid grid{.origin = in.get<Point>(), .cell_metres = cell_metres, .cells_per_metre = 1 / cell_metres};
    grid.columns = in.get<std::uint32_t>();
    grid.rows = in.get<std::uint32_t>();
    grid.blocks = in.get_list<std::vector<std::uint32_t>>();
    grid.tiles.resize(in.get_count(8));
    for (Tile& tile : grid.tiles) {
        tile.floor = in.get<std::uint64_t>();
    }
    file.require(within_limits(grid.origin) && grid.columns % block_side == 0 && grid.rows % block_side == 0 &&
                     !grid.blocks.empty() &&
                     grid.blocks.size() == std::size_t{grid.columns / block_side} * (grid.rows / block_side) &&
                     std::size_t{std::ranges::max(grid.blocks)} + tiles_in_block <= grid.tiles.size(),
                 "its grid does not add up");
    file.require(static_cast<double>(number_cells(grid)) <= 2 * most_cells, "its grid is too large");
    return grid;
}

}  // namespace
}  // namespace field

FieldSummary read_field_summary(const Source& source) {
    auto summary = std::make_shared<field::SummaryData>();
    field::unpack_summary(field::Sections{source}, source, *summary);
    return FieldSummary{summary};
}

Field read_field(const Source& source) {
    const field::Sections file{source};
    auto field = std::make_shared<field::FieldData>();
    field::unpack_summary(file, source, *field);

    field::Unpacker in{file, field::floor_section};
    field->walls = field::unpack_walls(file, in);
    for (const Goal& goal : field->goals) {
        field->areas.push_back(field::unpack_areas(file, in, goal));
    }
    field->grid = field::unpack_grid(file, in, field->options.cell_metres);

    const std::size_t cells = field::cell_count(field->grid);
    const auto byte_for_each_cell = [&](std::size_t section) {
        field::Bytes bytes = file.unpack(section, cells);
        file.require(bytes.size() == cells, "a section does not cover its grid");
        return bytes;
    };
    field->clearances = byte_for_each_cell(field::clearance_section);
    field->headings.resize(field->goals.size());
    parallel_for(field->goals.size(), 1, [&](GoalIndex goal, GoalIndex) {
        field->headings[goal] = byte_for_each_cell(field::first_heading_section + goal);
    });
    return Field{field};
}

void write_field(std::ostream& out, const Field& field) {
    const field::FieldData& data = field.data();
    const std::string json = json_text(layout_to_json(data.layout));
    const field::Bytes layout{json.begin(), json.end()};
    const field::Bytes goals = field::pack_goals(data);
    const field::Bytes floor = field::pack_floor(data);
    std::vector<std::span<const std::uint8_t>> sections{layout, goals, floor, data.clearances};
    sections.insert(sections.end(), data.headings.begin(), data.headings.end());
    field::write_sections(out, sections);
}

void write_distances(std::ostream& out, const FieldSummary& field) {
    out << "from,to,metres\n";
    const auto& goals = field.goals();
    for (GoalIndex from = 0; from < goals.size(); ++from) {
        for (GoalIndex to = 0; to < goals.size(); ++to) {
            if (from != to) {
                const auto metres = field.distance(from, to);
                out << csv_cell(goals[from].name) << ',' << csv_cell(goals[to].name) << ','
                    << (metres ? fmt::format("{:.2f}", *metres) : "") << '\n';
            }
        }
    }
}

}  // namespace scenario
