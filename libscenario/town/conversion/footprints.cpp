#include <algorithm>
#include <numbers>
#include <queue>
#include <unordered_map>
#include <unordered_set>

#include "libscenario/town/conversion/land_use.hpp"
#include "libscenario/town/conversion/passability.hpp"

// Trimming buildings to shapes that the simulator takes.

namespace scenario::conversion {

namespace {

constexpr double centre_margin = 50;

using Triangles = std::vector<Triangle>;

double area_of(const Triangulation& mesh, const Triangles& triangles) {
    double area = 0;
    for (const Triangle triangle : triangles) {
        area += mesh.area(triangle);
    }
    return area;
}

std::vector<Edge> walls_of(const Triangulation& mesh, const Triangles& triangles) {
    return mesh.ring_of(triangles, [&](Edge edge) { return mesh.is_border(edge); });
}

/// The triangles of a building in the order of a walk from one of them. The first n always make a simple polygon.
class Growth {
public:
    Growth(const Triangulation& mesh, Triangle seed) : m_mesh{mesh} {
        std::priority_queue<std::pair<double, Triangle>> queue;
        for (queue.emplace(0, seed); !queue.empty();) {
            const auto [nearness, triangle] = queue.top();
            queue.pop();
            if (m_ranks.contains(triangle) || (triangle != seed && !keeps_simple(triangle))) {
                continue;
            }
            m_ranks[triangle] = m_order.size();
            m_order.push_back(triangle);
            for (Edge edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
                m_vertices.insert(mesh.from(edge));
                if (!mesh.is_border(edge)) {
                    const Triangle next = mesh.twin(edge) / 3;
                    queue.emplace(nearness - distance(mesh.centre(triangle), mesh.centre(next)), next);
                }
            }
        }
    }

    /// The most that can be kept with the centroid inside, if that has more than `least_area`.
    Triangles largest_sound_part(double least_area) && {
        double area = 0;
        Point moment;
        for (const Triangle triangle : m_order) {
            area += m_mesh.area(triangle);
            moment = moment + m_mesh.centre(triangle) * m_mesh.area(triangle);
        }
        while (area > least_area && m_order.size() > 1 && !covers(moment / area)) {
            const Triangle last = m_order.back();
            area -= m_mesh.area(last);
            moment = moment - m_mesh.centre(last) * m_mesh.area(last);
            m_order.pop_back();
        }
        return area > least_area ? std::move(m_order) : Triangles{};
    }

private:
    [[nodiscard]] bool has(Triangle triangle) const {
        const auto found = m_ranks.find(triangle);
        return found != m_ranks.end() && found->second < m_order.size();
    }

    [[nodiscard]] bool keeps_simple(Triangle triangle) const {
        int shared_edges = 0;
        int shared_vertices = 0;
        for (Edge edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
            shared_edges += has(m_mesh.twin(edge) / 3) ? 1 : 0;
            shared_vertices += m_vertices.contains(m_mesh.from(edge)) ? 1 : 0;
        }
        return shared_vertices == shared_edges + 1;
    }

    [[nodiscard]] bool covers(Point point) const {
        if (!has(m_mesh.locate(point))) {
            return false;
        }
        for (const Triangle triangle : m_order) {
            for (Edge edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
                if (gap(m_mesh.segment(edge), point) < 4 * centre_margin && !has(m_mesh.twin(edge) / 3)) {
                    return false;
                }
            }
        }
        return true;
    }

    const Triangulation& m_mesh;
    Triangles m_order;
    std::unordered_map<Triangle, std::size_t> m_ranks;
    std::unordered_set<Vertex> m_vertices;
};

Triangles sound_part_of(const Triangulation& mesh, Triangles seeds) {
    constexpr std::size_t most_seeds = 24;
    std::ranges::stable_sort(seeds, {}, [&](Triangle triangle) { return -mesh.area(triangle); });
    seeds.resize(std::min(seeds.size(), most_seeds));
    Triangles best;
    for (const Triangle seed : seeds) {
        Triangles part = Growth{mesh, seed}.largest_sound_part(area_of(mesh, best));
        if (!part.empty()) {
            best = std::move(part);
        }
    }
    return best;
}

/// The largest connected piece of each building. Its other pieces become bare ground.
std::vector<Triangles> largest_pieces(LandUse& land) {
    Triangulation& mesh = land.mesh;
    std::vector<Triangles> pieces(land.building_count());
    std::vector<bool> seen(mesh.triangle_count());
    for (Triangle start = 0; start < mesh.triangle_count(); ++start) {
        if (!seen[start] && land.is_building(mesh.label(start))) {
            Triangles& kept = pieces[land.part(mesh.label(start)).source];
            Triangles piece = mesh.flood(start, seen, [&](Edge edge) { return !mesh.is_border(edge); });
            if (kept.empty() || area_of(mesh, piece) > area_of(mesh, kept)) {
                piece.swap(kept);
            }
            for (const Triangle triangle : piece) {
                mesh.relabel(triangle, 0);
            }
        }
    }
    return pieces;
}

}  // namespace

std::vector<std::vector<Edge>> settle_buildings(LandUse& land, Holes holes) {
    Triangulation& mesh = land.mesh;
    std::vector<Triangles> pieces = largest_pieces(land);
    for (Triangles& piece : pieces) {
        if (piece.empty()) {
            continue;
        }
        const Polygon outline = mesh.outline(walls_of(mesh, piece));
        if (outline.empty() && holes == Holes::keep) {
            piece.clear();
        } else if (outline.empty() || !holds(outline, centroid(outline), centre_margin)) {
            const Label label = mesh.label(piece.front());
            const Triangles kept = sound_part_of(mesh, piece);
            for (const Triangle triangle : piece) {
                mesh.relabel(triangle, 0);
            }
            for (const Triangle triangle : kept) {
                mesh.relabel(triangle, label);
            }
            piece = kept;
        }
    }
    // A flip leaves both of its triangles with the label that they had, so the pieces stay true.
    mesh.relax();
    std::vector<std::vector<Edge>> walls;
    walls.reserve(pieces.size());
    for (const Triangles& piece : pieces) {
        walls.push_back(piece.empty() ? std::vector<Edge>{} : walls_of(mesh, piece));
    }
    return walls;
}

void demolish(LandUse& land, const std::vector<Edge>& walls) {
    Triangulation& mesh = land.mesh;
    const Label own = walls.empty() ? 0 : mesh.left(walls.front());
    for (Triangles open = own != 0 ? Triangles{walls.front() / 3} : Triangles{}; !open.empty();) {
        const Triangle triangle = open.back();
        open.pop_back();
        mesh.relabel(triangle, 0);
        for (Edge edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
            if (mesh.right(edge) == own) {
                open.push_back(mesh.twin(edge) / 3);
            }
        }
    }
}

void rebuild(LandUse& land, std::size_t building, Point position) {
    constexpr double half = 1.5 * metre;
    constexpr double golden_angle = std::numbers::pi * (3 - 2.2360679774997897);
    const Label own = LandUse::label_of_building(building);
    for (int step = 0;; ++step) {
        const double angle = step * golden_angle;
        const Point centre = position + Point{std::cos(angle), std::sin(angle)} * (half * std::sqrt(step));
        const Polygon square = rectangle(centre - Point{half, half}, centre + Point{half, half});
        if (!land.mesh.well_inside(centre)) {
            return;
        }
        if (!land.mesh.touches(square, [own](Label label) { return label != 0 && label != own; })) {
            land.mesh.paint(square, own, [](Label) { return true; }, Triangulation::Corners::pinned);
            return;
        }
    }
}

}  // namespace scenario::conversion
