#include "libscenario/conversion/polygons.hpp"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <memory>

#include "libscenario/conversion/passability.hpp"

namespace scenario::conversion {

namespace {

GEOSContextHandle_t geos() {
    thread_local const std::unique_ptr<GEOSContextHandle_HS, decltype(&GEOS_finish_r)> context{GEOS_init_r(),
                                                                                               &GEOS_finish_r};
    return context.get();
}

struct DestroyGeometry {
    void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(geos(), geometry); }
};

/// Null where an operation has failed.
using Geometry = std::unique_ptr<GEOSGeometry, DestroyGeometry>;

/// The ring must have three points or more.
Geometry to_geos(const Polygon& ring) {
    GEOSCoordSequence* points = GEOSCoordSeq_create_r(geos(), ring.size() + 1, 2);
    for (std::size_t i = 0; i <= ring.size(); ++i) {
        GEOSCoordSeq_setXY_r(geos(), points, i, ring[i % ring.size()].x, ring[i % ring.size()].y);
    }
    return Geometry{GEOSGeom_createPolygon_r(geos(), GEOSGeom_createLinearRing_r(geos(), points), nullptr, 0)};
}

Polygon largest_shell(const GEOSGeometry* geometry) {
    Polygon largest;
    const int type = GEOSGeomTypeId_r(geos(), geometry);
    if (type == GEOS_POLYGON && GEOSisEmpty_r(geos(), geometry) == 0) {
        const GEOSCoordSequence* points = GEOSGeom_getCoordSeq_r(geos(), GEOSGetExteriorRing_r(geos(), geometry));
        unsigned size = 0;
        GEOSCoordSeq_getSize_r(geos(), points, &size);
        largest.resize(size - 1);
        for (std::size_t i = 0; i < largest.size(); ++i) {
            GEOSCoordSeq_getXY_r(geos(), points, i, &largest[i].x, &largest[i].y);
        }
    } else if (type == GEOS_MULTIPOLYGON || type == GEOS_GEOMETRYCOLLECTION) {
        for (int i = 0; i < GEOSGetNumGeometries_r(geos(), geometry); ++i) {
            Polygon shell = largest_shell(GEOSGetGeometryN_r(geos(), geometry, i));
            if (std::abs(signed_area(shell)) > std::abs(signed_area(largest))) {
                largest = std::move(shell);
            }
        }
    }
    return largest;
}

}  // namespace

bool is_valid(const Polygon& ring) {
    return ring.size() >= 3 && GEOSisValid_r(geos(), to_geos(ring).get()) == 1;
}

Polygon repaired(const Polygon& ring) {
    Polygon points(ring.size());
    std::ranges::transform(ring, points.begin(), rounded);
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() > 1 && points.front() == points.back()) {
        points.pop_back();
    }
    if (points.size() < 3) {
        return {};
    }
    if (!is_valid(points)) {
        const Geometry valid{GEOSMakeValid_r(geos(), to_geos(points).get())};
        points = valid ? largest_shell(valid.get()) : Polygon{};
        const Geometry on_grid{points.empty() ? nullptr : GEOSGeom_setPrecision_r(geos(), to_geos(points).get(), 1, 0)};
        points = on_grid ? largest_shell(on_grid.get()) : Polygon{};
    }
    if (signed_area(points) < 0) {
        std::ranges::reverse(points);
    }
    return points;
}

double shared_area(const Polygon& a, const Polygon& b) {
    const Geometry shared{GEOSIntersection_r(geos(), to_geos(a).get(), to_geos(b).get())};
    double area = 0;
    if (shared) {
        GEOSArea_r(geos(), shared.get(), &area);
    }
    return area;
}

Point inner_point(const Polygon& ring) {
    Point point = centroid(ring);
    if (!holds(ring, point, 10)) {
        if (const Geometry inner{GEOSPointOnSurface_r(geos(), to_geos(ring).get())}) {
            GEOSGeomGetX_r(geos(), inner.get(), &point.x);
            GEOSGeomGetY_r(geos(), inner.get(), &point.y);
        }
    }
    return point;
}

}  // namespace scenario::conversion
