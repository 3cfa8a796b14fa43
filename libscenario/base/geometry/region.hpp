#pragma once

#include <scenario/geometry.hpp>

#include <memory>
#include <vector>

struct GEOSGeom_t;

namespace scenario {

/// A part of the plane, in any number of pieces and with any holes: the one use of GEOS.
class Region {
public:
    /// The outline has a positive signed area, and the holes a negative one. No point is repeated.
    struct Piece {
        Polygon outline;
        std::vector<Polygon> holes;
    };

    /// What the outline encloses by the even-odd rule. It may cross itself.
    explicit Region(const Polygon& outline);
    [[nodiscard]] static Region of(const Piece& piece);

    /// The stretches of an outline that enclose nothing, each widened by `margin` on all sides.
    [[nodiscard]] static Region hairlines(const Polygon& outline, double margin);
    [[nodiscard]] static Region convex_hull(const std::vector<Point>& points);
    /// A line, or one point. It has no area until it is buffered().
    [[nodiscard]] static Region path(const std::vector<Point>& points);
    [[nodiscard]] static Region unite(std::vector<Region> regions);

    [[nodiscard]] Region without(const Region& other) const;
    [[nodiscard]] Region within(const Region& other) const;
    /// Each shape within() this, at the cost of only the pieces and holes that are near it.
    [[nodiscard]] std::vector<Region> clip_each(const std::vector<Region>& shapes) const;

    /// Grown by `margin` on all sides, or shrunk if that is negative. Corners stay sharp, and ends are square.
    [[nodiscard]] Region buffered(double margin) const;
    /// A path as a band of this width, which ends where the path does.
    [[nodiscard]] Region widened(double width) const;
    /// What united paths enclose. A loop within another is a hole.
    [[nodiscard]] Region enclosed() const;

    /// The shortest line from this to the other. Neither may be empty.
    [[nodiscard]] Segment gap_to(const Region& other) const;
    [[nodiscard]] double area() const;
    [[nodiscard]] std::vector<Piece> pieces() const;

private:
    struct Destroy {
        void operator()(GEOSGeom_t* geometry) const;
    };

    /// Takes ownership. Throws Error for null, which is how GEOS fails.
    explicit Region(GEOSGeom_t* geometry);
    [[nodiscard]] static Region repair(Polygon outline);
    /// The parts of one of GEOS's types.
    [[nodiscard]] std::vector<Region> parts(int type) const;

    std::unique_ptr<GEOSGeom_t, Destroy> m_geometry;
};

/// Whether the ring bounds a polygon, without crossing or touching itself or repeating a point.
[[nodiscard]] bool is_valid(const Polygon& ring);

}  // namespace scenario
