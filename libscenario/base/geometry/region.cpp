#include "libscenario/base/geometry/region.hpp"

#include <scenario/diagnostic.hpp>

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <algorithm>
#include <string>
#include <utility>

namespace scenario {
namespace {

struct GeosContext {
    GeosContext() {
        const auto keep = [](const char* text, void* kept) { *static_cast<std::string*>(kept) = text; };
        GEOSContext_setErrorMessageHandler_r(handle, keep, &message);
    }
    ~GeosContext() { GEOS_finish_r(handle); }
    GeosContext(const GeosContext&) = delete;
    GeosContext& operator=(const GeosContext&) = delete;

    GEOSContextHandle_t handle{GEOS_init_r()};
    std::string message;
};

GeosContext& geos_context() {
    thread_local GeosContext context;
    return context;
}

GEOSContextHandle_t geos() {
    return geos_context().handle;
}

GEOSCoordSequence* sequence_of(const std::vector<Point>& points) {
    GEOSCoordSequence* sequence = GEOSCoordSeq_create_r(geos(), points.size(), 2);
    for (std::size_t i = 0; i < points.size(); ++i) {
        GEOSCoordSeq_setXY_r(geos(), sequence, i, points[i].x, points[i].y);
    }
    return sequence;
}

void collect_parts(const GEOSGeometry* geometry, int type, std::vector<const GEOSGeometry*>& found) {
    if (GEOSisEmpty_r(geos(), geometry) != 0) {
        return;
    }
    if (GEOSGeomTypeId_r(geos(), geometry) == type) {
        found.push_back(geometry);
    } else if (GEOSGeomTypeId_r(geos(), geometry) > GEOS_POLYGON) {
        for (int i = 0; i < GEOSGetNumGeometries_r(geos(), geometry); ++i) {
            collect_parts(GEOSGetGeometryN_r(geos(), geometry, i), type, found);
        }
    }
}

std::vector<Point> points_of(const GEOSGeometry* line) {
    const GEOSCoordSequence* sequence = GEOSGeom_getCoordSeq_r(geos(), line);
    std::vector<Point> points(GEOSGeomGetNumPoints_r(geos(), line));
    for (std::size_t i = 0; i < points.size(); ++i) {
        GEOSCoordSeq_getXY_r(geos(), sequence, i, &points[i].x, &points[i].y);
    }
    return points;
}

/// The ring's points, in the order that gives its area the sign of `sign`.
Polygon wound(const GEOSGeometry* ring, double sign) {
    Polygon outline = points_of(ring);
    outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
    outline.pop_back();
    if (signed_area(outline) * sign < 0) {
        std::ranges::reverse(outline);
    }
    return outline;
}

/// GEOS 3.11 fails at a corner between two sides that are parallel but for rounding, so then those are made one.
GEOSGeometry* mitred_buffer(const GEOSGeometry* geometry, double margin, int cap) {
    const auto buffer = [&](const GEOSGeometry* shape) {
        return GEOSBufferWithStyle_r(geos(), shape, margin, 1, cap, GEOSBUF_JOIN_MITRE, 2);
    };
    GEOSGeometry* result = buffer(geometry);
    if (GEOSGeometry* simple = result == nullptr ? GEOSTopologyPreserveSimplify_r(geos(), geometry, 1e-6) : nullptr) {
        result = buffer(simple);
        GEOSGeom_destroy_r(geos(), simple);
    }
    return result;
}

/// Finds the geometries of a list whose bounding boxes meet that of a shape. The list must outlive it.
class EnvelopeTree {
public:
    explicit EnvelopeTree(std::vector<const GEOSGeometry*>& geometries) : m_first{geometries.data()} {
        for (const GEOSGeometry*& geometry : geometries) {
            GEOSSTRtree_insert_r(geos(), m_tree.get(), geometry, static_cast<void*>(&geometry));
        }
    }

    /// Their places in the list, in order.
    [[nodiscard]] std::vector<std::size_t> near(const GEOSGeometry* shape) const {
        using Items = std::vector<const GEOSGeometry**>;
        const auto keep = [](void* item, void* kept) {
            static_cast<Items*>(kept)->push_back(static_cast<const GEOSGeometry**>(item));
        };
        Items items;
        GEOSSTRtree_query_r(geos(), m_tree.get(), shape, keep, &items);
        std::vector<std::size_t> places(items.size());
        std::ranges::transform(items, places.begin(), [this](const auto* item) { return item - m_first; });
        std::ranges::sort(places);
        return places;
    }

private:
    struct Destroy {
        void operator()(GEOSSTRtree* tree) const { GEOSSTRtree_destroy_r(geos(), tree); }
    };

    const GEOSGeometry* const* m_first;
    std::unique_ptr<GEOSSTRtree, Destroy> m_tree{GEOSSTRtree_create_r(geos(), 10)};
};

}  // namespace

bool is_valid(const Polygon& ring) {
    if (ring.size() < 3) {
        return false;
    }
    Polygon closed = ring;
    closed.push_back(ring.front());
    GEOSGeometry* line = GEOSGeom_createLineString_r(geos(), sequence_of(closed));
    const bool is_ring = GEOSisRing_r(geos(), line) == 1;
    GEOSGeom_destroy_r(geos(), line);
    return is_ring && std::ranges::adjacent_find(closed) == closed.end();
}

void Region::Destroy::operator()(GEOSGeom_t* geometry) const {
    GEOSGeom_destroy_r(geos(), geometry);
}

Region::Region(GEOSGeom_t* geometry) : m_geometry{geometry} {
    if (geometry == nullptr) {
        throw Error{"the outlines cannot be combined: " + geos_context().message};
    }
}

Region::Region(const Polygon& outline) : Region{unite(repair(outline).parts(GEOS_POLYGON))} {}

Region Region::repair(Polygon outline) {
    outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
    if (outline.size() < 2) {
        return unite({});
    }
    do {
        outline.push_back(outline.front());
    } while (outline.size() < 4);
    Region ring{GEOSGeom_createLinearRing_r(geos(), sequence_of(outline))};
    const Region polygon{GEOSGeom_createPolygon_r(geos(), ring.m_geometry.release(), nullptr, 0)};
    return Region{GEOSMakeValid_r(geos(), polygon.m_geometry.get())};
}

std::vector<Region> Region::parts(int type) const {
    std::vector<const GEOSGeometry*> found;
    collect_parts(m_geometry.get(), type, found);
    std::vector<Region> copies;
    copies.reserve(found.size());
    for (const GEOSGeometry* part : found) {
        copies.push_back(Region{GEOSGeom_clone_r(geos(), part)});
    }
    return copies;
}

Region Region::hairlines(const Polygon& outline, double margin) {
    auto lines = repair(outline).parts(GEOS_LINESTRING);
    for (Region& line : lines) {
        line = line.buffered(margin);
    }
    return unite(std::move(lines));
}

Region Region::of(const Piece& piece) {
    return Region{piece.outline}.without(unite(std::vector<Region>(piece.holes.begin(), piece.holes.end())));
}

Region Region::path(const std::vector<Point>& points) {
    return Region{
        (points.size() == 1 ? GEOSGeom_createPoint_r : GEOSGeom_createLineString_r)(geos(), sequence_of(points))};
}

Region Region::convex_hull(const std::vector<Point>& points) {
    return unite(Region{GEOSConvexHull_r(geos(), path(points).m_geometry.get())}.parts(GEOS_POLYGON));
}

Region Region::unite(std::vector<Region> regions) {
    if (regions.size() < 2) {
        return regions.empty() ? Region{GEOSGeom_createEmptyPolygon_r(geos())} : std::move(regions.front());
    }
    std::vector<GEOSGeometry*> released(regions.size());
    std::ranges::transform(regions, released.begin(), [](Region& region) { return region.m_geometry.release(); });
    const Region all{GEOSGeom_createCollection_r(geos(), GEOS_GEOMETRYCOLLECTION, released.data(), released.size())};
    return Region{GEOSUnaryUnion_r(geos(), all.m_geometry.get())};
}

Region Region::without(const Region& other) const {
    return Region{GEOSDifference_r(geos(), m_geometry.get(), other.m_geometry.get())};
}

Region Region::within(const Region& other) const {
    // Shapes that only touch share lines, which are no part of a region.
    return unite(Region{GEOSIntersection_r(geos(), m_geometry.get(), other.m_geometry.get())}.parts(GEOS_POLYGON));
}

std::vector<Region> Region::clip_each(const std::vector<Region>& shapes) const {
    std::vector<const GEOSGeometry*> polygons;
    collect_parts(m_geometry.get(), GEOS_POLYGON, polygons);
    // Each outline is followed by its holes, and is near to whatever they are near to.
    std::vector<const GEOSGeometry*> rings;
    std::vector<bool> is_hole;
    for (const GEOSGeometry* polygon : polygons) {
        rings.push_back(GEOSGetExteriorRing_r(geos(), polygon));
        is_hole.push_back(false);
        for (int i = 0; i < GEOSGetNumInteriorRings_r(geos(), polygon); ++i) {
            rings.push_back(GEOSGetInteriorRingN_r(geos(), polygon, i));
            is_hole.push_back(true);
        }
    }
    const EnvelopeTree tree{rings};
    std::vector<Region> clipped;
    clipped.reserve(shapes.size());
    for (const Region& shape : shapes) {
        const std::vector<std::size_t> near = tree.near(shape.m_geometry.get());
        std::vector<GEOSGeometry*> pieces;
        for (auto ring = near.begin(); ring != near.end();) {
            GEOSGeometry* outline = GEOSGeom_clone_r(geos(), rings[*ring]);
            std::vector<GEOSGeometry*> holes;
            for (++ring; ring != near.end() && is_hole[*ring]; ++ring) {
                holes.push_back(GEOSGeom_clone_r(geos(), rings[*ring]));
            }
            pieces.push_back(GEOSGeom_createPolygon_r(geos(), outline, holes.data(), holes.size()));
        }
        clipped.push_back(
            shape.within(Region{GEOSGeom_createCollection_r(geos(), GEOS_MULTIPOLYGON, pieces.data(), pieces.size())}));
    }
    return clipped;
}

Region Region::buffered(double margin) const {
    return Region{mitred_buffer(m_geometry.get(), margin, GEOSBUF_CAP_SQUARE)};
}

Region Region::widened(double width) const {
    return Region{mitred_buffer(m_geometry.get(), width / 2, GEOSBUF_CAP_FLAT)};
}

Region Region::enclosed() const {
    return unite(Region{GEOSBuildArea_r(geos(), m_geometry.get())}.parts(GEOS_POLYGON));
}

Segment Region::gap_to(const Region& other) const {
    GEOSCoordSequence* ends = GEOSNearestPoints_r(geos(), m_geometry.get(), other.m_geometry.get());
    const Region line{ends != nullptr ? GEOSGeom_createLineString_r(geos(), ends) : nullptr};
    const std::vector<Point> points = points_of(line.m_geometry.get());
    return {points.front(), points.back()};
}

double Region::area() const {
    double size{};
    GEOSArea_r(geos(), m_geometry.get(), &size);
    return size;
}

std::vector<Region::Piece> Region::pieces() const {
    std::vector<const GEOSGeometry*> polygons;
    collect_parts(m_geometry.get(), GEOS_POLYGON, polygons);
    std::vector<Piece> found;
    for (const GEOSGeometry* polygon : polygons) {
        Piece& piece = found.emplace_back(Piece{wound(GEOSGetExteriorRing_r(geos(), polygon), 1)});
        for (int i = 0; i < GEOSGetNumInteriorRings_r(geos(), polygon); ++i) {
            piece.holes.push_back(wound(GEOSGetInteriorRingN_r(geos(), polygon, i), -1));
        }
    }
    return found;
}

}  // namespace scenario
