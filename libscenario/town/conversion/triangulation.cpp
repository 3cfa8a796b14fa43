#include "libscenario/town/conversion/triangulation.hpp"

#include <array>

// The triangulation itself: searches, and the local changes that keep it valid.

namespace scenario::conversion {

Triangulation::Triangulation(const Box& box, std::size_t shapes) {
    constexpr double margin_cells = 4;
    const auto count = static_cast<double>(shapes + 1);
    m_spacing = std::ceil(
        std::max({24 * metre, std::sqrt(box.width() * box.height() / count), (box.width() + box.height()) / count}));
    const Point cell{m_spacing, m_spacing};
    m_corner = rounded(box.min - cell * margin_cells);
    m_inner = {box.min - cell * 1.5, box.max + cell * 1.5};
    m_columns = static_cast<std::size_t>(box.width() / m_spacing + 2 * margin_cells + 1);
    m_rows = static_cast<std::size_t>(box.height() / m_spacing + 2 * margin_cells + 1);
    for (std::size_t row = 0; row <= m_rows; ++row) {
        for (std::size_t column = 0; column <= m_columns; ++column) {
            add_vertex(m_corner + Point{column * m_spacing, row * m_spacing});
        }
    }
    for (std::size_t row = 0; row < m_rows; ++row) {
        for (std::size_t column = 0; column < m_columns; ++column) {
            const Vertex low = row * (m_columns + 1) + column;
            const Vertex high = low + m_columns + 1;
            const Triangle lower = add_triangle(0);
            const Triangle upper = add_triangle(0);
            set_triangle(lower, low, low + 1, high + 1);
            set_triangle(upper, high + 1, high, low);
            link(3 * lower + 2, 3 * upper + 2);
            link(3 * lower, row > 0 ? 3 * (upper - 2 * m_columns) : none);
            link(3 * upper + 1, column > 0 ? 3 * (lower - 2) + 1 : none);
            m_hints.push_back(lower);
        }
    }
    m_changed.clear();
}

int Triangulation::turn(Point a, Point b, Point c) {
    const auto product = [](double x, double y) {
        return static_cast<__int128>(static_cast<std::int64_t>(x)) * static_cast<std::int64_t>(y);
    };
    const __int128 twice_area = product(b.x - a.x, c.y - a.y) - product(b.y - a.y, c.x - a.x);
    return static_cast<int>(twice_area > 0) - static_cast<int>(twice_area < 0);
}

double Triangulation::area(Triangle triangle) const {
    const auto [a, b] = segment(3 * triangle);
    return cross(b - a, point(apex(3 * triangle)) - a) / 2;
}

Point Triangulation::centre(Triangle triangle) const {
    const auto [a, b] = segment(3 * triangle);
    return (a + b + point(apex(3 * triangle))) / 3;
}

std::size_t Triangulation::cell_of(Point point) const {
    const Point cell = (point - m_corner) / m_spacing;
    return static_cast<std::size_t>(std::clamp(cell.y, 0.0, m_rows - 1.0)) * m_columns +
           static_cast<std::size_t>(std::clamp(cell.x, 0.0, m_columns - 1.0));
}

Triangle Triangulation::locate(Point point) const {
    point = rounded(point);
    Triangle triangle = m_hints[cell_of(point)];
    while (m_origins[3 * triangle] == none) {
        triangle = m_twins[3 * triangle] / 3;
    }
    // A walk that always tries the sides in one order can go round in circles.
    for (std::uint32_t shuffle = 1;;) {
        shuffle = shuffle * 1664525U + 1013904223U;
        Edge edge = 3 * triangle + (shuffle >> 16U) % 3;
        int tried = 0;
        while (tried < 3 && (twin(edge) == none || turn(m_points[from(edge)], m_points[to(edge)], point) >= 0)) {
            edge = next(edge);
            ++tried;
        }
        if (tried == 3) {
            return triangle;
        }
        triangle = twin(edge) / 3;
    }
}

bool Triangulation::touches(const Polygon& convex, const LabelTest& test) const {
    const auto enters = [&](const Segment& side) {
        bool on_left = false;
        bool on_right = false;
        for (std::size_t i = 0; i < convex.size(); ++i) {
            const auto [a, b] = side_of(convex, i);
            if (cross(b - a, side.from - a) <= 0 && cross(b - a, side.to - a) <= 0) {
                return false;
            }
            (cross(side.to - side.from, a - side.from) > 0 ? on_left : on_right) = true;
        }
        return on_left && on_right;
    };
    std::vector<Triangle> open{locate(centroid(convex))};
    m_visits[open.back()] = ++m_visit;
    while (!open.empty()) {
        const Triangle triangle = open.back();
        open.pop_back();
        if (test(label(triangle))) {
            return true;
        }
        for (Edge edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
            if (twin(edge) != none && m_visits[twin(edge) / 3] != m_visit && enters(segment(edge))) {
                open.push_back(twin(edge) / 3);
                m_visits[open.back()] = m_visit;
            }
        }
    }
    return false;
}

std::vector<Edge> Triangulation::ring_of(const std::vector<Triangle>& triangles,
                                         const std::function<bool(Edge)>& bounds) const {
    std::size_t count = 0;
    Edge first = none;
    for (const Triangle triangle : triangles) {
        for (Edge edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
            if (bounds(edge)) {
                ++count;
                first = first == none || from(edge) < from(first) ? edge : first;
            }
        }
    }
    std::vector<Edge> ring;
    ring.reserve(count);
    for (Edge edge = first; ring.empty() || edge != first;) {
        ring.push_back(edge);
        for (edge = next(edge); !bounds(edge);) {
            edge = next(twin(edge));
        }
    }
    return ring.size() == count && is_simple(ring) ? std::move(ring) : std::vector<Edge>{};
}

bool Triangulation::is_simple(const std::vector<Edge>& ring) const {
    std::vector<Vertex> vertices(ring.size());
    std::ranges::transform(ring, vertices.begin(), [this](Edge edge) { return from(edge); });
    std::ranges::sort(vertices);
    return std::ranges::adjacent_find(vertices) == vertices.end();
}

Polygon Triangulation::outline(const std::vector<Edge>& ring) const {
    Polygon points(ring.size());
    std::ranges::transform(ring, points.begin(), [this](Edge edge) { return point(from(edge)); });
    return points;
}

Edge Triangulation::find_edge(Vertex start, Vertex end) const {
    Edge found = none;
    around(start, [&](Edge edge) { found = to(edge) == end ? edge : found; });
    return found;
}

Vertex Triangulation::add_vertex(Point point) {
    m_points.push_back(point);
    m_leaving.push_back(none);
    m_pinned.push_back(false);
    m_is_touched.push_back(false);
    return m_points.size() - 1;
}

Triangle Triangulation::add_triangle(Label label) {
    m_origins.insert(m_origins.end(), 3, none);
    m_twins.insert(m_twins.end(), 3, none);
    m_labels.push_back(label);
    m_visits.push_back(0);
    return m_labels.size() - 1;
}

void Triangulation::set_triangle(Triangle triangle, Vertex a, Vertex b, Vertex c) {
    Edge edge = 3 * triangle;
    for (const Vertex vertex : {a, b, c}) {
        m_origins[edge] = vertex;
        m_leaving[vertex] = edge++;
    }
    m_changed.push_back(triangle);
}

void Triangulation::link(Edge edge, Edge other) {
    m_twins[edge] = other;
    if (other != none) {
        m_twins[other] = edge;
    }
}

void Triangulation::touch(Vertex vertex) {
    if (!m_is_touched[vertex]) {
        m_is_touched[vertex] = true;
        m_touched.push_back(vertex);
    }
}

void Triangulation::relabel(Triangle triangle, Label label) {
    m_labels[triangle] = label;
    m_changed.push_back(triangle);
    for (Edge edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
        touch(from(edge));
    }
}

Vertex Triangulation::insert(Point point) {
    const Triangle triangle = m_hints[cell_of(point)] = locate(point);
    const Edge ab = 3 * triangle;
    for (Edge edge = ab; edge < ab + 3; ++edge) {
        if (m_points[from(edge)] == point) {
            return from(edge);
        }
    }
    for (Edge edge = ab; edge < ab + 3; ++edge) {
        if (turn(m_points[from(edge)], m_points[to(edge)], point) == 0) {
            return split_edge(edge, point);
        }
    }
    const Vertex added = add_vertex(point);
    const std::array corners{from(ab), from(ab + 1), from(ab + 2)};
    const std::array outer{twin(ab), twin(ab + 1), twin(ab + 2)};
    const std::array fan{triangle, add_triangle(label(triangle)), add_triangle(label(triangle))};
    for (std::size_t i = 0; i < 3; ++i) {
        set_triangle(fan[i], corners[i], corners[(i + 1) % 3], added);
        link(3 * fan[i], outer[i]);
        link(3 * fan[i] + 1, 3 * fan[(i + 1) % 3] + 2);
    }
    return added;
}

Vertex Triangulation::split_edge(Edge edge, Point point) {
    const Edge other = twin(edge);
    const Vertex added = add_vertex(point);
    const std::array corners{to(edge), apex(edge), from(edge), apex(other)};
    const std::array outer{twin(next(edge)), twin(previous(edge)), twin(next(other)), twin(previous(other))};
    const std::array fan{edge / 3, add_triangle(left(edge)), other / 3, add_triangle(left(other))};
    for (std::size_t i = 0; i < 4; ++i) {
        set_triangle(fan[i], corners[i], corners[(i + 1) % 4], added);
        link(3 * fan[i], outer[i]);
        link(3 * fan[i] + 1, 3 * fan[(i + 1) % 4] + 2);
    }
    return added;
}

/// Splits at a whole millimetre beside `point`, if one of them turns no triangle over.
std::optional<Vertex> Triangulation::split_edge_near(Edge edge, Point point) {
    const std::array corners{to(edge), apex(edge), from(edge), apex(twin(edge))};
    const Point low{std::floor(point.x), std::floor(point.y)};
    for (const Point at : {rounded(point), low, low + Point{1, 0}, low + Point{0, 1}, low + Point{1, 1}}) {
        bool upright = true;
        for (std::size_t i = 0; i < 4; ++i) {
            upright = upright && turn(m_points[corners[i]], m_points[corners[(i + 1) % 4]], at) > 0;
        }
        if (upright) {
            return split_edge(edge, at);
        }
    }
    return std::nullopt;
}

bool Triangulation::can_flip(Edge edge) const {
    const Point c = point(apex(edge));
    const Point d = point(apex(twin(edge)));
    return turn(c, point(from(edge)), d) > 0 && turn(d, point(to(edge)), c) > 0;
}

bool Triangulation::should_flip(Edge edge) const {
    if (twin(edge) == none || is_border(edge)) {
        return false;
    }
    // The two angles that face the edge add up to more than a half turn when the sine of their sum is negative.
    const auto [a, b] = segment(edge);
    const Point c = point(apex(edge));
    const Point d = point(apex(twin(edge)));
    const double first = cross(a - c, b - c) * dot(b - d, a - d);
    const double second = dot(a - c, b - c) * cross(b - d, a - d);
    return first + second < -1e-6 * (std::abs(first) + std::abs(second)) && can_flip(edge);
}

void Triangulation::flip(Edge edge) {
    const Edge other = twin(edge);
    const std::array corners{apex(edge), from(edge), apex(other), to(edge)};
    const std::array outer{twin(previous(edge)), twin(next(other)), twin(previous(other)), twin(next(edge))};
    const std::array pair{edge / 3, other / 3};
    for (std::size_t i = 0; i < 2; ++i) {
        set_triangle(pair[i], corners[2 * i], corners[2 * i + 1], corners[(2 * i + 2) % 4]);
        link(3 * pair[i], outer[2 * i]);
        link(3 * pair[i] + 1, outer[2 * i + 1]);
    }
    link(3 * pair[0] + 2, 3 * pair[1] + 2);
}

void Triangulation::relax() {
    while (!m_changed.empty()) {
        const Triangle triangle = m_changed.back();
        m_changed.pop_back();
        for (Edge edge = 3 * triangle; edge < 3 * triangle + 3 && from(edge) != none; ++edge) {
            if (should_flip(edge)) {
                flip(edge);
                break;
            }
        }
    }
}

/// Merges the start of the edge into its end, unless that would turn a triangle over.
bool Triangulation::collapse(Edge edge) {
    const Vertex gone = from(edge);
    const Vertex kept = to(edge);
    const Edge other = twin(edge);
    bool upright = true;
    around(gone, [&](Edge spoke) {
        upright = upright && (spoke == edge || spoke == next(other) ||
                              turn(point(kept), point(to(spoke)), point(apex(spoke))) > 0);
    });
    if (!upright) {
        return false;
    }
    around(gone, [&](Edge spoke) {
        m_origins[spoke] = kept;
        m_changed.push_back(spoke / 3);
    });
    for (const Edge side : {edge, other}) {
        const Edge inward = twin(next(side));
        const Edge outward = twin(previous(side));
        link(inward, outward);
        m_leaving[from(inward)] = inward;
        m_leaving[kept] = outward;
        const Triangle triangle = side / 3;
        std::fill_n(m_origins.begin() + 3 * triangle, 3, none);
        m_twins[3 * triangle] = inward;
        m_labels[triangle] = 0;
    }
    m_leaving[gone] = none;
    return true;
}

}  // namespace scenario::conversion
