#include <algorithm>
#include <deque>

#include "libscenario/town/conversion/land_use.hpp"
#include "libscenario/town/conversion/passability.hpp"

// Gathering the triangles of the streets into polygons that agents can cross.

namespace scenario::conversion {

namespace {

using PieceIndex = std::uint32_t;

struct Piece {
    std::vector<Edge> ring;  ///< Empty once the piece is gone.
    std::vector<Triangle> triangles;
    Label label{};
    double area{};
};

class StreetShaper {
public:
    explicit StreetShaper(const LandUse& land)
        : m_land{land},
          m_mesh{land.mesh},
          m_open(3 * m_mesh.triangle_count()),
          m_piece_of(m_mesh.triangle_count(), none),
          m_breakups(m_mesh.triangle_count()) {
        open_streets();
        m_in_town = largest_network();
    }

    /// Opens the wall nearest to `preferred` that makes a sound door.
    Edge open_door(const std::vector<Edge>& walls, Point preferred) {
        std::vector<std::pair<double, std::size_t>> choices;
        for (std::size_t i = 0; i < walls.size(); ++i) {
            if (m_in_town[m_mesh.twin(walls[i]) / 3] && m_mesh.length(walls[i]) > least_passage + 20) {
                choices.emplace_back(gap(m_mesh.segment(walls[i]), preferred), i);
            }
        }
        std::ranges::sort(choices);
        const Polygon outline = m_mesh.outline(walls);
        for (const auto& choice : choices) {
            std::vector<bool> open(walls.size());
            open[choice.second] = true;
            if (!find_fault(outline, open)) {
                set_open(walls[choice.second], true);
                return walls[choice.second];
            }
        }
        return none;
    }

    void make_pieces() {
        std::vector<bool> seen(m_mesh.triangle_count());
        const auto inner = [this](Edge edge) { return m_open[edge] && !m_mesh.is_border(edge); };
        for (Triangle start = 0; start < m_mesh.triangle_count(); ++start) {
            if (m_in_town[start] && !seen[start]) {
                std::vector<Triangle> region = m_mesh.flood(start, seen, inner);
                std::vector<Edge> ring = m_mesh.ring_of(region, [&](Edge edge) { return !inner(edge); });
                if (!ring.empty() && !fault_of(ring)) {
                    add_piece(std::move(ring), std::move(region));
                } else {
                    break_up(region);
                }
            }
        }
    }

    /// Merges scraps and faulty pieces into their neighbours, and closes what cannot be mended so.
    void mend() {
        while (!m_unchecked.empty()) {
            const PieceIndex index = m_unchecked.front();
            m_unchecked.pop_front();
            const Piece& piece = m_pieces[index];
            if (piece.ring.empty()) {
                continue;
            }
            const auto fault = fault_of(piece.ring);
            if ((!fault && !is_scrap(piece)) || merge_away(index) || !fault) {
                continue;
            }
            if (piece.triangles.size() > 1 && m_breakups[piece.triangles.front()] < 2) {
                const std::vector<Triangle> triangles = std::move(m_pieces[index].triangles);
                m_pieces[index] = {};
                break_up(triangles);
            } else {
                close(index, *fault);
            }
        }
    }

    StreetShapes finish(std::vector<Edge> doors) && {
        const std::vector<bool> in_town = m_pieces.empty() ? m_in_town : largest_network();
        StreetShapes result{.in_town = in_town, .shape_of = std::vector<std::uint32_t>(m_mesh.triangle_count(), none)};
        for (Piece& piece : m_pieces) {
            if (!piece.ring.empty() && in_town[piece.triangles.front()]) {
                for (const Triangle triangle : piece.triangles) {
                    result.shape_of[triangle] = result.shapes.size();
                }
                result.shapes.push_back({std::move(piece.ring), piece.label, piece.area});
            }
        }
        for (Edge& door : doors) {
            door = door != none && m_open[door] && in_town[m_mesh.twin(door) / 3] ? door : none;
        }
        result.doors = std::move(doors);
        result.open = std::move(m_open);
        return result;
    }

private:
    [[nodiscard]] bool is_street(Triangle triangle) const { return m_land.is_street(m_mesh.label(triangle)); }

    void set_open(Edge edge, bool open) { m_open[edge] = m_open[m_mesh.twin(edge)] = open; }

    /// Opens every edge within the streets, but for those that span a gap too narrow to pass.
    void open_streets() {
        std::vector<bool> on_wall(m_mesh.vertex_count());
        for (Edge edge = 0; edge < m_open.size(); ++edge) {
            if (is_street(edge / 3) && !m_land.is_street(m_mesh.right(edge))) {
                on_wall[m_mesh.from(edge)] = true;
            }
        }
        for (Edge edge = 0; edge < m_open.size(); ++edge) {
            m_open[edge] =
                is_street(edge / 3) && m_land.is_street(m_mesh.right(edge)) &&
                !(on_wall[m_mesh.from(edge)] && on_wall[m_mesh.to(edge)] && m_mesh.length(edge) < least_passage);
        }
    }

    /// Marks the triangles of the largest area of street that hangs together.
    [[nodiscard]] std::vector<bool> largest_network() const {
        std::vector<bool> seen(m_mesh.triangle_count());
        std::vector<Triangle> largest;
        double largest_area = 0;
        for (Triangle start = 0; start < m_mesh.triangle_count(); ++start) {
            if (is_street(start) && !seen[start]) {
                auto network = m_mesh.flood(start, seen, [this](Edge edge) { return leads_to_street(edge); });
                double area = 0;
                for (const Triangle triangle : network) {
                    area += m_mesh.area(triangle);
                }
                if (area > largest_area) {
                    largest = std::move(network);
                    largest_area = area;
                }
            }
        }
        std::vector<bool> marks(m_mesh.triangle_count());
        for (const Triangle triangle : largest) {
            marks[triangle] = true;
        }
        return marks;
    }

    [[nodiscard]] bool leads_to_street(Edge edge) const { return m_open[edge] && is_street(m_mesh.twin(edge) / 3); }
    [[nodiscard]] PieceIndex beyond(Edge edge) const { return m_piece_of[m_mesh.twin(edge) / 3]; }

    [[nodiscard]] std::optional<ShapeFault> fault_of(const std::vector<Edge>& ring) const {
        std::vector<bool> open(ring.size());
        for (std::size_t i = 0; i < ring.size(); ++i) {
            open[i] = m_open[ring[i]];
        }
        return find_fault(m_mesh.outline(ring), open);
    }

    /// Whether a piece is too small or thin to be worth a shape of its own.
    [[nodiscard]] bool is_scrap(const Piece& piece) const {
        double perimeter = 0;
        for (const Edge edge : piece.ring) {
            perimeter += m_mesh.length(edge);
        }
        return piece.area < 0.5 * square_metre || piece.area < 0.15 * metre * perimeter;
    }

    [[nodiscard]] bool is_convex(const std::vector<Edge>& ring) const {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const auto [a, b] = m_mesh.segment(ring[i]);
            const Point c = m_mesh.point(m_mesh.to(ring[(i + 1) % ring.size()]));
            if (cross(b - a, c - b) < -0.05 * std::abs(dot(b - a, c - b))) {
                return false;
            }
        }
        return true;
    }

    void add_piece(std::vector<Edge> ring, std::vector<Triangle> triangles) {
        Piece piece{std::move(ring), std::move(triangles)};
        for (const Triangle triangle : piece.triangles) {
            m_piece_of[triangle] = m_pieces.size();
            piece.area += m_mesh.area(triangle);
        }
        piece.label = m_mesh.label(piece.triangles.front());
        m_unchecked.push_back(m_pieces.size());
        m_pieces.push_back(std::move(piece));
    }

    /// The ring round two pieces. Empty unless they share one chain of open edges, and nothing else.
    [[nodiscard]] std::vector<Edge> joined(PieceIndex a, PieceIndex b) const {
        std::vector<Edge> ring;
        for (const auto& [own, other] : {std::pair{a, b}, std::pair{b, a}}) {
            const std::vector<Edge>& edges = m_pieces[own].ring;
            const auto shared = [&, other = other](std::size_t i) {
                return m_open[edges[i % edges.size()]] && beyond(edges[i % edges.size()]) == other;
            };
            std::size_t chains = 0;
            std::size_t start = 0;
            for (std::size_t i = 0; i < edges.size(); ++i) {
                if (shared(i) && !shared(i + 1)) {
                    ++chains;
                    start = i + 1;
                }
            }
            if (chains != 1) {
                return {};
            }
            for (; !shared(start); ++start) {
                ring.push_back(edges[start % edges.size()]);
            }
        }
        return m_mesh.is_simple(ring) ? ring : std::vector<Edge>{};
    }

    void merge(PieceIndex a, PieceIndex b, std::vector<Edge> ring) {
        if (m_pieces[a].area < m_pieces[b].area) {
            std::swap(a, b);
        }
        Piece& kept = m_pieces[a];
        kept.ring = std::move(ring);
        kept.area += m_pieces[b].area;
        for (const Triangle triangle : m_pieces[b].triangles) {
            m_piece_of[triangle] = a;
            kept.triangles.push_back(triangle);
        }
        m_pieces[b] = {};
    }

    /// Makes pieces of the triangles: first convex ones, across the longest edges, and then any that are sound.
    void break_up(const std::vector<Triangle>& triangles) {
        const PieceIndex first = m_pieces.size();
        for (const Triangle triangle : triangles) {
            add_piece({3 * triangle, 3 * triangle + 1, 3 * triangle + 2}, {triangle});
            ++m_breakups[triangle];
        }
        std::vector<std::pair<double, Edge>> seams;
        for (const Triangle triangle : triangles) {
            for (Edge edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
                if (m_open[edge] && edge < m_mesh.twin(edge) && beyond(edge) != none && beyond(edge) >= first) {
                    seams.emplace_back(-m_mesh.length(edge), edge);
                }
            }
        }
        std::ranges::sort(seams);
        for (const bool convex_only : {true, false, false}) {
            for (const auto& seam : seams) {
                const PieceIndex a = m_piece_of[seam.second / 3];
                const PieceIndex b = beyond(seam.second);
                std::vector<Edge> ring = a != b ? joined(a, b) : std::vector<Edge>{};
                if (!ring.empty() && (!convex_only || is_convex(ring)) &&
                    (!fault_of(ring) || (convex_only && fault_of(m_pieces[a].ring) && fault_of(m_pieces[b].ring)))) {
                    merge(a, b, std::move(ring));
                }
            }
        }
    }

    bool merge_away(PieceIndex index) {
        std::vector<Edge> edges = m_pieces[index].ring;
        std::ranges::stable_sort(edges, {}, [this](Edge edge) { return -m_mesh.length(edge); });
        for (const Edge edge : edges) {
            if (leads_to_street(edge)) {
                const PieceIndex other = beyond(edge);
                if (std::vector<Edge> ring = joined(index, other); !ring.empty() && !fault_of(ring)) {
                    merge(index, other, std::move(ring));
                    m_unchecked.push_back(m_piece_of[edge / 3]);
                    return true;
                }
            }
        }
        return false;
    }

    /// Makes a wall of the side at fault, or of all sides if the piece is a mere sliver.
    void close(PieceIndex index, const ShapeFault& fault) {
        const std::vector<Edge>& ring = m_pieces[index].ring;
        const bool all = fault.kind == ShapeFault::Kind::centre_outside;
        for (std::size_t side = 0; side < ring.size(); ++side) {
            if ((all || side == fault.side) && m_open[ring[side]]) {
                set_open(ring[side], false);
                if (beyond(ring[side]) != none) {
                    m_unchecked.push_back(beyond(ring[side]));
                }
            }
        }
        if (!all) {
            m_unchecked.push_back(index);
        }
    }

    const LandUse& m_land;
    const Triangulation& m_mesh;
    std::vector<bool> m_open;
    std::vector<bool> m_in_town;
    std::vector<PieceIndex> m_piece_of;
    std::vector<std::uint8_t> m_breakups;  ///< For each triangle, so that mending ends.
    std::vector<Piece> m_pieces;
    std::deque<PieceIndex> m_unchecked;
};

}  // namespace

StreetShapes shape_streets(const LandUse& land, const std::vector<std::vector<Edge>>& buildings,
                           const std::vector<Point>& preferred_doors) {
    StreetShaper shaper{land};
    std::vector<Edge> doors;
    doors.reserve(buildings.size());
    for (std::size_t i = 0; i < buildings.size(); ++i) {
        doors.push_back(shaper.open_door(buildings[i], preferred_doors[i]));
    }
    if (std::ranges::count(doors, none) == 0) {
        shaper.make_pieces();
        shaper.mend();
    }
    return std::move(shaper).finish(std::move(doors));
}

}  // namespace scenario::conversion
