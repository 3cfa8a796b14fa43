#include "libscenario/pedestrian/layout/floor_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include "libscenario/base/core/words.hpp"
#include "libscenario/pedestrian/layout/names.hpp"
#include "libscenario/pedestrian/layout/places.hpp"

// Lengths here are metres.

namespace scenario::layout {
namespace {

constexpr double pixels_per_metre = 10;
/// A smaller gap, between two floors or between the ends of an outline, is a slip of the pen.
constexpr double drawing_tolerance = 0.05;
constexpr double wall_thickness = 0.1;
constexpr double door_width = 1.2;
/// A goal is moved this far on to the floor, and one that is drawn as a line reaches this far on each side.
constexpr double foothold = 0.3;
constexpr double least_room_area = 1;
constexpr std::size_t most_places = 5000;

bool is_floor(Kind kind) {
    return kind == Kind::floor || kind == Kind::room;
}

/// Gates, goals, and the ways in and out.
bool is_place(Kind kind) {
    return kind >= Kind::gate;
}

double area_of(const Region::Piece& piece) {
    double area = signed_area(piece.outline);
    for (const Polygon& hole : piece.holes) {
        area += signed_area(hole);
    }
    return area;
}

/// CAD programs draw an area as its outline.
void fill_closed_lines(Feature& feature) {
    std::erase_if(feature.lines, [&](const std::vector<Point>& line) {
        const bool closed = line.size() > 3 && distance(line.front(), line.back()) < drawing_tolerance;
        if (closed) {
            feature.areas.push_back({line});
        }
        return closed;
    });
}

class LayoutBuilder {
public:
    LayoutBuilder(FloorPlan plan, double snap_metres, Reporter& reporter)
        : m_plan{std::move(plan)}, m_snap{snap_metres}, m_reporter{reporter} {}

    Layout run() && {
        std::size_t places = 0;
        for (Feature& feature : m_plan.features) {
            if (feature.kind != Kind::wall) {
                fill_closed_lines(feature);
            }
            places += is_place(feature.kind) ? feature.areas.size() + feature.lines.size() : 0;
        }
        if (places > most_places) {
            throw Error{m_plan.where, fmt::format("the plan has {} gates, doors and goals, and the limit is {}", places,
                                                  most_places)};
        }
        const Region floors = joined_floors();
        if (floors.area() == 0) {
            report_omissions();
            throw Error{m_plan.where, "the plan has no floor",
                        "give its polygons the kind 'floor', or name their layer, as in `layer` floor=NAME"};
        }
        const Region floor = keep_one_piece(floors.without(obstacles_and_walls()).pieces());
        m_inner_floor = floor.buffered(-foothold);
        if (m_inner_floor->area() == 0) {
            throw Error{m_plan.where,
                        fmt::format("the floor, of {:.3g} square metres, has no room to stand in", floor.area()),
                        "give the metres in one unit of the plan with `scale`, or its coordinate system with `crs`"};
        }
        for (const Feature& feature : m_plan.features) {
            if (feature.kind == Kind::seating) {
                add_seating(feature, floor);
            } else if (is_place(feature.kind)) {
                add_place(feature, floor);
            }
        }
        if (const auto unnamed = std::ranges::count(m_layout.gates.shapes, "", &Shape::id); unnamed > 0) {
            m_reporter.warn({m_plan.where.file}, fmt::format("numbered {} with no name", counted(unnamed, "gate")),
                            "a gate's name is its attribute 'name' or 'ref'");
        }
        name_unnamed_gates(m_layout.gates);
        if (!m_moved.empty()) {
            m_reporter.note({m_plan.where.file}, "moved on to the floor: " + listed(m_moved, 100));
        }
        report_omissions();
        return std::move(m_layout);
    }

private:
    void omit(const std::string& reason, const Feature& feature) { m_plan.omissions[reason].push_back(feature.label); }

    void report_omissions() const {
        for (const auto& [reason, labels] : m_plan.omissions) {
            m_reporter.warn({m_plan.where.file}, fmt::format("left out {} {}: {}", counted(labels.size(), "feature"),
                                                             reason, listed(labels, 100)));
        }
    }

    Region joined_floors() {
        std::vector<Region> floors;
        std::vector<Region> lines;
        for (const Feature& feature : m_plan.features) {
            if (is_floor(feature.kind)) {
                std::ranges::transform(feature.areas, std::back_inserter(floors), Region::of);
                std::ranges::transform(feature.lines, std::back_inserter(lines), Region::path);
            }
        }
        // An outline may be drawn as separate lines.
        Region enclosed = Region::unite(std::move(lines)).enclosed();
        const bool encloses = enclosed.area() > 0;
        const auto is_loose = [&](const std::vector<Point>& line) {
            return !encloses || length_of(Region::path({line.back()}).gap_to(enclosed)) > drawing_tolerance;
        };
        for (const Feature& feature : m_plan.features) {
            if (is_floor(feature.kind) && std::ranges::any_of(feature.lines, is_loose)) {
                omit("with a line of floor that encloses nothing", feature);
            }
        }
        if (encloses) {
            floors.push_back(std::move(enclosed));
        }
        if (floors.size() < 2) {
            return Region::unite(std::move(floors));
        }
        const auto closed = [](const Region& region) {
            return region.buffered(drawing_tolerance / 2).buffered(-drawing_tolerance / 2);
        };
        // A slit within one floor is a thin wall, and stays.
        std::vector<Region> slits;
        slits.reserve(floors.size());
        for (const Region& floor : floors) {
            slits.push_back(closed(floor).without(floor).buffered(-0.001).buffered(0.001));
        }
        const Region joined = Region::unite(std::move(floors));
        return closed(joined).without(Region::unite(std::move(slits)).without(joined.buffered(0.001)));
    }

    Region obstacles_and_walls() {
        std::vector<Region> doorways;
        for (const Feature& feature : m_plan.features) {
            if (feature.kind == Kind::door) {
                std::ranges::transform(feature.areas, std::back_inserter(doorways), Region::of);
                for (const auto& line : feature.lines) {
                    doorways.push_back(Region::path(line).buffered(line.size() == 1 ? door_width / 2 : wall_thickness));
                }
            }
        }
        const Region doors = Region::unite(std::move(doorways));
        std::vector<Region> walls;
        std::vector<Region> solid;
        for (const Feature& feature : m_plan.features) {
            if (feature.kind == Kind::room) {
                for (const Region::Piece& area : feature.areas) {
                    const Region room = Region::of(area);
                    Region wall = room.buffered(wall_thickness / 2).without(room.buffered(-wall_thickness / 2));
                    if (wall.within(doors).area() > 0) {
                        walls.push_back(std::move(wall));
                    }
                }
            } else if (feature.kind == Kind::obstacle || feature.kind == Kind::wall) {
                std::ranges::transform(feature.areas, std::back_inserter(feature.kind == Kind::wall ? walls : solid),
                                       Region::of);
                for (const auto& line : feature.lines) {
                    if (line.size() > 1) {
                        walls.push_back(Region::path(line).buffered(wall_thickness / 2));
                    } else {
                        omit("with an obstacle that is only a point", feature);
                    }
                }
            }
        }
        solid.push_back(Region::unite(std::move(walls)).without(doors));
        return Region::unite(std::move(solid));
    }

    /// A layout is one connected floor: the piece that is nearest to most gates, and of those the largest.
    Region keep_one_piece(std::vector<Region::Piece> pieces) {
        if (pieces.empty()) {
            throw Error{m_plan.where, "the plan has no floor: its obstacles cover all of it",
                        "a closed obstacle is solid; give the kind 'wall' to lines that are only walls"};
        }
        std::ranges::stable_sort(pieces, std::greater{}, area_of);
        const auto rooms = std::ranges::count_if(pieces, [](const auto& p) { return area_of(p) >= least_room_area; });
        pieces.resize(std::max<std::size_t>(rooms, 1));
        std::vector<Region> regions;
        std::vector<int> gates;
        for (const Region::Piece& piece : pieces) {
            const Region& region = regions.emplace_back(Region::of(piece));
            gates.push_back(std::ranges::count_if(m_plan.features, [&](const Feature& feature) {
                return pieces.size() > 1 && feature.kind == Kind::gate &&
                       length_of(Region::path({first_point(feature)}).gap_to(region)) <= m_snap;
            }));
        }
        const auto kept = std::ranges::max_element(gates) - gates.begin();
        frame(pieces[kept]);
        Region floor = std::move(regions[kept]);
        regions.erase(regions.begin() + kept);
        for (const Region& region : regions) {
            m_plan.omissions["of floor with no way to the main floor"].push_back(
                fmt::format("{:.0f} square metres ({:.2f} m away)", region.area(), length_of(region.gap_to(floor))));
        }
        if (!regions.empty()) {
            m_other_floors = Region::unite(std::move(regions));
        }
        return floor;
    }

    static Point first_point(const Feature& feature) {
        return feature.areas.empty() ? feature.lines.front().front() : feature.areas.front().outline.front();
    }

    static double length_of(const Segment& segment) { return distance(segment.from, segment.to); }

    /// Lays the pixels over the floor, north up and with a margin.
    void frame(const Region::Piece& floor) {
        constexpr double margin = 2;
        const Box box = bounding_box(floor.outline);
        m_corner = {std::floor(box.min.x + 0.001 - margin), std::ceil(box.max.y - 0.001 + margin)};
        const Point size = pixel({box.max.x + margin, box.min.y - margin});
        m_layout.image_size = ImageSize{std::llround(size.x), std::llround(size.y)};
        m_layout.metres_per_pixel = 1 / pixels_per_metre;
        m_layout.crs = m_plan.crs;
        m_layout.geotransform = {m_corner.x, 1 / pixels_per_metre, 0, m_corner.y, 0, -1 / pixels_per_metre};
        m_layout.contour = pixels(floor.outline);
        for (const Polygon& hole : floor.holes) {
            m_layout.holes.push_back(pixels(hole));
        }
    }

    /// To the millimetre.
    [[nodiscard]] Point pixel(Point point) const {
        return Point{std::round((point.x - m_corner.x) * 1000), std::round((m_corner.y - point.y) * 1000)} /
               (1000 / pixels_per_metre);
    }

    [[nodiscard]] Polygon pixels(Polygon outline, Point shift = {}) const {
        std::ranges::transform(outline, outline.begin(), [&](Point point) { return pixel(point + shift); });
        return outline;
    }

    void add_seating(const Feature& feature, const Region& floor) {
        bool found = false;
        for (const Region::Piece& area : feature.areas) {
            for (const Region::Piece& piece : Region::of(area).within(floor).pieces()) {
                if (m_layout.objects.empty()) {
                    m_layout.objects.push_back(empty_seating());
                }
                const Polygon outline = pixels(piece.outline);
                m_layout.objects.front().shapes.push_back({outline, shape_id(seating_layer, outline)});
                found = true;
            }
        }
        if (!found) {
            omit("with seating that covers no floor", feature);
        }
    }

    /// How to move a shape on to the floor. Absent, and noted, if it is too far away.
    std::optional<Point> shift_for(const Region& shape, const Feature& feature, const Region& floor) {
        const double gap = length_of(shape.gap_to(floor));
        if (m_other_floors && length_of(shape.gap_to(*m_other_floors)) + foothold < gap) {
            omit("on a piece of floor that was left out", feature);
            return std::nullopt;
        }
        if (gap > m_snap + 0.001) {
            m_plan.omissions[fmt::format("more than {:g} m from the floor (see `snap`)", m_snap)].push_back(
                fmt::format("{} ({:.0f} m)", feature.label, gap));
            return std::nullopt;
        }
        if (gap >= drawing_tolerance) {
            m_moved.push_back(fmt::format("{} ({:.1f} m)", feature.label, gap));
        }
        const auto [from, to] = shape.gap_to(*m_inner_floor);
        // A place on the floor stays where it is, if that is a passage too narrow for a foothold.
        const bool stays = gap == 0 && (shape.within(floor).area() > 0.01 || distance(from, to) > 2 * foothold);
        return stays ? Point{} : to - from;
    }

    void add_place(const Feature& feature, const Region& floor) {
        std::vector<Region::Piece> areas = feature.areas;
        for (const auto& line : feature.lines) {
            if (line.size() > 1) {
                areas.push_back(Region::path(line).buffered(foothold).pieces().front());
            } else if (const auto shift = shift_for(Region::path(line), feature, floor)) {
                add_area(feature, square_at(m_layout, pixel(line.front() + *shift)));
            }
        }
        for (const Region::Piece& area : areas) {
            if (const Region shape{area.outline}; shape.area() == 0) {
                omit("with an outline that has no area", feature);
            } else if (const auto shift = shift_for(shape, feature, floor)) {
                add_area(feature, pixels(area.outline, *shift));
            }
        }
    }

    void add_area(const Feature& feature, const Polygon& area) {
        const Kind kind = feature.kind;
        if (kind == Kind::gate && (feature.name.empty() || m_gate_names.insert(feature.name).second)) {
            m_layout.gates.shapes.push_back({area, feature.name});
        } else if (kind == Kind::gate) {
            omit("with the name of an earlier gate", feature);
        } else if (kind == Kind::goal) {
            add_goal_area(m_layout, feature.name.empty() ? fmt::format("goal-{}", ++m_unnamed_goals) : feature.name,
                          area);
        }
        if (kind == Kind::entrance || kind == Kind::entrance_and_exit) {
            add_goal_area(m_layout, "entrance", area);
            if (!feature.name.empty()) {
                add_goal_area(m_layout, "entrance:" + feature.name, area);
            }
        }
        if (kind == Kind::exit || kind == Kind::entrance_and_exit) {
            add_goal_area(m_layout, "exit", area);
        }
    }

    FloorPlan m_plan;
    double m_snap;
    Reporter& m_reporter;
    Layout m_layout;
    Point m_corner;  ///< The plan's point at pixel 0,0.
    std::optional<Region> m_inner_floor;
    std::optional<Region> m_other_floors;
    std::set<std::string> m_gate_names;
    std::vector<std::string> m_moved;
    int m_unnamed_goals{};
};

}  // namespace

Layout layout_of(FloorPlan plan, double snap_metres, Reporter& reporter) {
    return LayoutBuilder{std::move(plan), snap_metres, reporter}.run();
}

}  // namespace scenario::layout
