#include "libscenario/field/floor.hpp"

#include <scenario/diagnostic.hpp>

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <algorithm>
#include <memory>
#include <string>

namespace scenario::detail {
namespace {

/// An obstacle with no area is still a wall, and gets this much on each side.
constexpr double hairline_metres = 0.005;

/// GEOS's polygon overlay, with what it makes owned by unique pointers.
class Overlay {
public:
    struct Destroy {
        GEOSContextHandle_t context;
        void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(context, geometry); }
    };
    using Geometry = std::unique_ptr<GEOSGeometry, Destroy>;

    Overlay() {
        const auto keep = [](const char* message, void* text) { *static_cast<std::string*>(text) = message; };
        GEOSContext_setErrorMessageHandler_r(m_context, keep, &m_message);
    }
    ~Overlay() { GEOS_finish_r(m_context); }
    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;

    /// Adds what the outline encloses by the even-odd rule to `areas`, and its stretches with no width to `walls`.
    void add(Polygon outline, std::vector<Geometry>& areas, std::vector<Geometry>& walls) {
        outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
        if (outline.size() < 2) {
            return;
        }
        do {
            outline.push_back(outline.front());
        } while (outline.size() < 4);
        GEOSCoordSequence* points = GEOSCoordSeq_create_r(m_context, outline.size(), 2);
        for (std::size_t i = 0; i < outline.size(); ++i) {
            GEOSCoordSeq_setXY_r(m_context, points, i, outline[i].x, outline[i].y);
        }
        Geometry ring = own(GEOSGeom_createLinearRing_r(m_context, points));
        const Geometry polygon = own(GEOSGeom_createPolygon_r(m_context, ring.release(), nullptr, 0));
        const Geometry valid = own(GEOSMakeValid_r(m_context, polygon.get()));
        for (const GEOSGeometry* part : parts(valid.get())) {
            if (GEOSGeomTypeId_r(m_context, part) == GEOS_POLYGON) {
                areas.push_back(own(GEOSGeom_clone_r(m_context, part)));
            } else if (GEOSGeomTypeId_r(m_context, part) == GEOS_LINESTRING) {
                walls.push_back(own(GEOSBufferWithStyle_r(m_context, part, hairline_metres, 1, GEOSBUF_CAP_SQUARE,
                                                          GEOSBUF_JOIN_MITRE, 2)));
            }
        }
    }

    Geometry unite(std::vector<Geometry> pieces) {
        std::vector<GEOSGeometry*> released;
        released.reserve(pieces.size());
        for (auto& piece : pieces) {
            released.push_back(piece.release());
        }
        const Geometry all =
            own(GEOSGeom_createCollection_r(m_context, GEOS_GEOMETRYCOLLECTION, released.data(), released.size()));
        return own(GEOSUnaryUnion_r(m_context, all.get()));
    }

    Geometry subtract(const Geometry& from, const Geometry& what) {
        return own(GEOSDifference_r(m_context, from.get(), what.get()));
    }

    std::vector<Polygon> rings(const Geometry& geometry) {
        std::vector<Polygon> found;
        for (const GEOSGeometry* part : parts(geometry.get())) {
            found.push_back(wound(GEOSGetExteriorRing_r(m_context, part), 1));
            for (int i = 0; i < GEOSGetNumInteriorRings_r(m_context, part); ++i) {
                found.push_back(wound(GEOSGetInteriorRingN_r(m_context, part, i), -1));
            }
        }
        return found;
    }

private:
    Geometry own(GEOSGeometry* geometry) {
        if (geometry == nullptr) {
            throw Error{"the layout's outlines cannot be combined into a floor: " + m_message};
        }
        return {geometry, {m_context}};
    }

    /// The points, lines and polygons in a geometry.
    std::vector<const GEOSGeometry*> parts(const GEOSGeometry* geometry) {
        if (GEOSisEmpty_r(m_context, geometry) != 0) {
            return {};
        }
        if (GEOSGeomTypeId_r(m_context, geometry) <= GEOS_POLYGON) {
            return {geometry};
        }
        std::vector<const GEOSGeometry*> found;
        for (int i = 0; i < GEOSGetNumGeometries_r(m_context, geometry); ++i) {
            const auto inner = parts(GEOSGetGeometryN_r(m_context, geometry, i));
            found.insert(found.end(), inner.begin(), inner.end());
        }
        return found;
    }

    /// The ring's points, in the order that gives its area the sign of `sign`.
    Polygon wound(const GEOSGeometry* ring, double sign) {
        const GEOSCoordSequence* points = GEOSGeom_getCoordSeq_r(m_context, ring);
        Polygon outline(GEOSGeomGetNumPoints_r(m_context, ring));
        for (std::size_t i = 0; i < outline.size(); ++i) {
            GEOSCoordSeq_getXY_r(m_context, points, i, &outline[i].x, &outline[i].y);
        }
        outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
        outline.pop_back();
        if (signed_area(outline) * sign < 0) {
            std::ranges::reverse(outline);
        }
        return outline;
    }

    GEOSContextHandle_t m_context{GEOS_init_r()};
    std::string m_message;
};

}  // namespace

Polygon scaled(Polygon polygon, double factor) {
    for (Point& point : polygon) {
        point = point * factor;
    }
    return polygon;
}

std::vector<Polygon> floor_rings(const Layout& layout, double metres_per_pixel) {
    Overlay overlay;
    std::vector<Overlay::Geometry> inside;
    std::vector<Overlay::Geometry> blocked;
    overlay.add(scaled(layout.contour, metres_per_pixel), inside, blocked);
    if (inside.empty()) {
        return {};
    }
    for (const Polygon* obstacle : obstacles(layout)) {
        overlay.add(scaled(*obstacle, metres_per_pixel), blocked, blocked);
    }
    auto floor = overlay.unite(std::move(inside));
    if (!blocked.empty()) {
        floor = overlay.subtract(floor, overlay.unite(std::move(blocked)));
    }
    return overlay.rings(floor);
}

}  // namespace scenario::detail
