#include "libscenario/pedestrian/layout/plan_floor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <limits>
#include <utility>

#include "libscenario/pedestrian/layout/places.hpp"

namespace scenario::layout {
namespace {

using Features = std::span<const Feature* const>;

constexpr double wall_thickness = 0.1;
constexpr double least_room_area = 1;

double area_of(const Region::Piece& piece) {
    double area = signed_area(piece.outline);
    for (const Polygon& hole : piece.holes) {
        area += signed_area(hole);
    }
    return area;
}

Region joined_floors(Features features, Omissions& omissions) {
    std::vector<Region> floors;
    std::vector<Region> lines;
    for (const Feature* feature : features) {
        if (is_floor(feature->kind) || is_link(feature->kind)) {
            std::ranges::transform(feature->areas, std::back_inserter(floors), Region::of);
        }
        if (is_floor(feature->kind) && feature->width) {
            for (const auto& line : feature->lines) {
                floors.push_back(Region::path(line).buffered(*feature->width / 2));
            }
        } else if (is_floor(feature->kind)) {
            std::ranges::transform(feature->lines, std::back_inserter(lines), Region::path);
        }
    }
    // An outline may be drawn as separate lines.
    Region enclosed = Region::unite(std::move(lines)).enclosed();
    const bool encloses = enclosed.area() > 0;
    const auto is_loose = [&](const std::vector<Point>& line) {
        return !encloses || length_of(Region::path({line.back()}).gap_to(enclosed)) > drawing_tolerance;
    };
    for (const Feature* feature : features) {
        if (is_floor(feature->kind) && !feature->width && std::ranges::any_of(feature->lines, is_loose)) {
            omissions["with a line of floor that encloses nothing"].push_back(feature->label);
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

Region wall_round(const Region::Piece& area) {
    const Region room = Region::of(area);
    return room.buffered(wall_thickness / 2).without(room.buffered(-wall_thickness / 2));
}

Region obstacles_and_walls(Features features, Omissions& omissions) {
    std::vector<Region> doorways;
    for (const Feature* feature : features) {
        if (feature->kind == Kind::door) {
            std::ranges::transform(feature->areas, std::back_inserter(doorways), Region::of);
            for (const auto& line : feature->lines) {
                doorways.push_back(Region::path(line).buffered(
                    line.size() == 1 ? feature->width.value_or(usual_door_metres) / 2 : wall_thickness));
            }
        }
    }
    const Region doors = Region::unite(std::move(doorways));
    std::vector<Region> room_walls;
    for (const Feature* feature : features) {
        if (feature->kind == Kind::room) {
            std::ranges::transform(feature->areas, std::back_inserter(room_walls), wall_round);
        }
    }
    const std::vector<Region> openings = doors.clip_each(room_walls);
    std::size_t room = 0;
    std::vector<Region> walls;
    std::vector<Region> solid;
    for (const Feature* feature : features) {
        if (feature->kind == Kind::room) {
            for (const std::size_t end = room + feature->areas.size(); room < end; ++room) {
                if (openings[room].area() > 0) {
                    walls.push_back(std::move(room_walls[room]));
                }
            }
        } else if (feature->kind == Kind::obstacle || feature->kind == Kind::wall) {
            std::ranges::transform(feature->areas, std::back_inserter(feature->kind == Kind::wall ? walls : solid),
                                   Region::of);
            for (const auto& line : feature->lines) {
                if (line.size() > 1) {
                    walls.push_back(Region::path(line).buffered(feature->width.value_or(wall_thickness) / 2));
                } else {
                    omissions["with an obstacle that is only a point"].push_back(feature->label);
                }
            }
        }
    }
    solid.push_back(Region::unite(std::move(walls)).without(doors));
    return Region::unite(std::move(solid));
}

}  // namespace

double length_of(const std::vector<Point>& line) {
    double metres = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        metres += distance(line[i - 1], line[i]);
    }
    return metres;
}

PlanFloor::PlanFloor(std::span<const Feature* const> features, Omissions& omissions) {
    const Region floors = joined_floors(features, omissions);
    m_is_drawn = floors.area() > 0;
    if (m_is_drawn) {
        m_pieces = floors.without(obstacles_and_walls(features, omissions)).pieces();
    }
    std::ranges::stable_sort(m_pieces, std::greater{}, area_of);
    while (m_pieces.size() > 1 && area_of(m_pieces.back()) < least_room_area) {
        m_pieces.pop_back();
    }
    std::ranges::transform(m_pieces, std::back_inserter(m_regions), Region::of);
    m_attached.resize(m_pieces.size());
}

PlanFloor::Nearest PlanFloor::nearest(Point point) const {
    const Region shape = Region::path({point});
    Nearest best{0, std::numeric_limits<double>::infinity()};
    for (std::size_t piece = 0; piece < m_regions.size() && best.gap > 0; ++piece) {
        if (const double gap = length_of(shape.gap_to(m_regions[piece])); gap < best.gap) {
            best = {piece, gap};
        }
    }
    return best;
}

Point PlanFloor::attach(Point point) {
    const std::size_t piece = nearest(point).piece;
    std::optional<Region>& inner = m_attached[piece];
    if (!inner) {
        inner = m_regions[piece].buffered(-foothold);
    }
    const Region shape = Region::path({point});
    const Point edge = shape.gap_to(m_regions[piece]).to;
    const Point spot = inner->area() > 0 ? Region::path({edge}).gap_to(*inner).to : edge;
    return distance(edge, spot) <= 3 * foothold ? spot : edge;
}

void PlanFloor::settle(std::span<const Point> gates, double snap_metres, Omissions& omissions) {
    std::vector<std::ptrdiff_t> near_gates;
    near_gates.reserve(m_regions.size());
    for (const Region& region : m_regions) {
        near_gates.push_back(std::ranges::count_if(gates, [&](Point gate) {
            return m_regions.size() > 1 && length_of(Region::path({gate}).gap_to(region)) <= snap_metres;
        }));
    }
    const auto main = static_cast<std::size_t>(std::ranges::max_element(near_gates) - near_gates.begin());
    std::vector<Region::Piece> pieces{m_pieces[main]};
    std::vector<Region> kept;
    std::vector<Region> others;
    for (std::size_t piece = 0; piece < m_pieces.size(); ++piece) {
        (piece == main || m_attached[piece] ? kept : others).push_back(Region::of(m_pieces[piece]));
        if (piece != main && m_attached[piece]) {
            pieces.push_back(m_pieces[piece]);
        }
    }
    m_pieces = std::move(pieces);
    m_kept = kept.size() == 1 ? std::move(kept.front()) : Region::unite(std::move(kept));
    m_inner = m_kept->buffered(-foothold);
    for (const Region& region : others) {
        omissions["of floor with no way to the main floor"].push_back(
            fmt::format("{:.0f} square metres ({:.2f} m away)", region.area(), length_of(region.gap_to(*m_kept))));
    }
    if (!others.empty()) {
        m_left_out = Region::unite(std::move(others));
    }
}

}  // namespace scenario::layout
