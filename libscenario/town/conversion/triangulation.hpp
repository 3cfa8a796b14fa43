#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "libscenario/town/conversion/plane.hpp"

namespace scenario::conversion {

using Vertex = std::uint32_t;
using Triangle = std::uint32_t;
/// A side of a triangle, directed so that the triangle is on its left. Triangle t has the edges 3t, 3t + 1 and 3t + 2.
using Edge = std::uint32_t;
using Label = std::uint32_t;
using LabelTest = std::function<bool(Label)>;

inline constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

/// A triangulation of the plane, with its vertices at whole millimetres and a label on each triangle.
///
/// Shapes are painted on it, one over another. Whatever is then read off as unions of triangles cannot overlap, and
/// neighbours share their edges exactly, however the painted shapes crossed or rounded. A border is an edge between
/// two labels. All other edges are kept Delaunay. Any change but relabel() renumbers edges and triangles.
class Triangulation {
public:
    /// Covers `box` and a margin with label 0. `shapes` is about how many will be painted.
    Triangulation(const Box& box, std::size_t shapes);

    enum class Corners { loose, pinned };

    /// Gives `label` to what the ring encloses, wherever `over` accepts the present label.
    void paint(const Polygon& ring, Label label, const LabelTest& over, Corners corners = Corners::loose);
    void relabel(Triangle triangle, Label label);

    /// Puts a vertex on the border that passes through `point`, if one does.
    void divide_border(Point point);

    /// Removes the vertices that painting has left without a purpose: hidden ones, and those of notches and bends a few
    /// centimetres in size. The borders of `solid` labels keep their course and their pinned corners.
    void simplify(const LabelTest& solid);

    /// Restores the Delaunay property after relabel().
    void relax();

    [[nodiscard]] static Edge next(Edge edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
    [[nodiscard]] static Edge previous(Edge edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }
    /// `none` at the rim of the mesh.
    [[nodiscard]] Edge twin(Edge edge) const { return m_twins[edge]; }
    [[nodiscard]] Vertex from(Edge edge) const { return m_origins[edge]; }
    [[nodiscard]] Vertex to(Edge edge) const { return m_origins[next(edge)]; }
    [[nodiscard]] Point point(Vertex vertex) const { return m_points[vertex]; }
    [[nodiscard, gnu::always_inline]] Segment segment(Edge edge) const { return {point(from(edge)), point(to(edge))}; }
    [[nodiscard]] double length(Edge edge) const { return distance(point(from(edge)), point(to(edge))); }
    /// 0 for a triangle that has been removed.
    [[nodiscard]] Label label(Triangle triangle) const { return m_labels[triangle]; }
    [[nodiscard]] Label left(Edge edge) const { return m_labels[edge / 3]; }
    [[nodiscard]] Label right(Edge edge) const { return twin(edge) == none ? 0 : left(twin(edge)); }
    [[nodiscard]] bool is_border(Edge edge) const { return left(edge) != right(edge); }
    [[nodiscard]] double area(Triangle triangle) const;
    [[nodiscard]] Point centre(Triangle triangle) const;
    [[nodiscard]] std::size_t triangle_count() const { return m_labels.size(); }
    [[nodiscard]] std::size_t vertex_count() const { return m_points.size(); }

    /// Whether there is room to paint a few metres round the point.
    [[nodiscard]] bool well_inside(Point point) const { return overlap(m_inner, {point, point}); }

    /// Calls `visit` for each edge that leaves a vertex, which must not be on the rim.
    template <typename Visit>
    void around(Vertex vertex, const Visit& visit) const {
        const Edge first = m_leaving[vertex];
        Edge edge = first;
        do {
            visit(edge);
            edge = twin(previous(edge));
        } while (edge != first);
    }

    [[nodiscard]] Triangle locate(Point point) const;

    /// Whether `test` accepts the label of any triangle that an anticlockwise convex polygon overlaps.
    [[nodiscard]] bool touches(const Polygon& convex, const LabelTest& test) const;

    /// The triangles that can be reached from `start` across edges that `passable` accepts. It skips those that are
    /// `seen`, and marks the ones that it gives.
    template <typename Passable>
    std::vector<Triangle> flood(Triangle start, std::vector<bool>& seen, const Passable& passable) const {
        std::vector<Triangle> found{start};
        seen[start] = true;
        for (std::size_t i = 0; i < found.size(); ++i) {
            for (Edge edge = 3 * found[i]; edge < 3 * found[i] + 3; ++edge) {
                if (twin(edge) != none && !seen[twin(edge) / 3] && passable(edge)) {
                    seen[twin(edge) / 3] = true;
                    found.push_back(twin(edge) / 3);
                }
            }
        }
        return found;
    }

    /// The edges round a connected set of triangles, anticlockwise. Empty if the set has a hole or touches itself.
    [[nodiscard]] std::vector<Edge> ring_of(const std::vector<Triangle>& triangles,
                                            const std::function<bool(Edge)>& bounds) const;
    /// Whether the ring passes no vertex twice.
    [[nodiscard]] bool is_simple(const std::vector<Edge>& ring) const;
    [[nodiscard]] Polygon outline(const std::vector<Edge>& ring) const;

private:
    /// The sign of the turn from a through b to c, exactly: positive to the left.
    [[nodiscard]] static int turn(Point a, Point b, Point c);
    [[nodiscard]] Vertex apex(Edge edge) const { return m_origins[previous(edge)]; }
    [[nodiscard]] std::size_t cell_of(Point point) const;
    [[nodiscard]] Edge find_edge(Vertex start, Vertex end) const;

    Vertex add_vertex(Point point);
    Triangle add_triangle(Label label);
    void set_triangle(Triangle triangle, Vertex a, Vertex b, Vertex c);
    void link(Edge edge, Edge other);
    void touch(Vertex vertex);
    Vertex insert(Point point);
    Vertex split_edge(Edge edge, Point point);
    std::optional<Vertex> split_edge_near(Edge edge, Point point);
    [[nodiscard]] bool can_flip(Edge edge) const;
    [[nodiscard]] bool should_flip(Edge edge) const;
    void flip(Edge edge);
    bool collapse(Edge edge);

    void connect(Vertex start, Vertex end, std::vector<Vertex>& path);
    std::pair<Vertex, Edge> advance(Vertex start, Vertex end);
    void flip_away(const std::vector<std::pair<Vertex, Vertex>>& crossed, Vertex start, Vertex end);
    std::optional<Vertex> cross_border(Edge border, const Segment& line);
    [[nodiscard]] std::vector<Vertex> ways_to_remove(Vertex vertex, const LabelTest& solid) const;
    bool merge_into_any(Vertex vertex, const std::vector<Vertex>& neighbours);

    std::vector<Point> m_points;
    std::vector<Edge> m_leaving;  ///< For each vertex; `none` once it is removed.
    std::vector<bool> m_pinned;
    std::vector<bool> m_is_touched;
    std::vector<Vertex> m_touched;  ///< Since the last simplify().
    std::vector<Vertex> m_origins;  ///< For each edge. A removed triangle has `none`, and its first twin lies nearby.
    std::vector<Edge> m_twins;
    std::vector<Label> m_labels;
    std::vector<Triangle> m_changed;  ///< Since the last relax().

    // The mesh starts as a lattice, which keeps every search and every run of flips local.
    Point m_corner;
    double m_spacing{};
    std::size_t m_columns{};
    std::size_t m_rows{};
    Box m_inner;
    std::vector<Triangle> m_hints;  ///< A triangle near each cell.

    // Scratch space for searches, which are therefore not for several threads.
    mutable std::vector<std::uint32_t> m_visits;
    mutable std::uint32_t m_visit{};
};

}  // namespace scenario::conversion
