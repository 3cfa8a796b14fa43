#include <algorithm>
#include <memory>

#include "formats/io/gdal/gdal.hpp"
#include "formats/town/evacuation/hazard/hazard_files.hpp"
#include "formats/town/gis/zone_layer.hpp"

namespace scenario::evacuation {
namespace {

/// The ground that any of some polygons covers. Their sides are filed by the strips of the town that they cross, so
/// a coast of many corners stays quick to ask.
class CoveredGround {
public:
    explicit CoveredGround(const Box& town) : m_bottom{town.min.y}, m_height{town.height() + 1} {}

    void add(const Polygon& ring, bool is_hole) {
        const int turn = (signed_area(ring) > 0) == is_hole ? -1 : 1;
        for (std::size_t corner = 0; corner < ring.size(); ++corner) {
            const Point from = ring[corner];
            const Point to = ring[(corner + 1) % ring.size()];
            const Side side = from.y < to.y ? Side{from, to, turn} : Side{to, from, -turn};
            for (std::size_t strip = strip_at(side.low.y); from.y != to.y && strip <= strip_at(side.high.y); ++strip) {
                m_strips[strip].push_back(side);
            }
        }
    }

    [[nodiscard]] bool holds(Point point) const {
        int winding = 0;
        for (const auto& [low, high, turn] : m_strips[strip_at(point.y)]) {
            winding += low.y <= point.y && point.y < high.y && cross(high - low, point - low) > 0 ? turn : 0;
        }
        return winding > 0;
    }

private:
    static constexpr std::size_t strips = 2048;

    struct Side {
        Point low;
        Point high;
        int turn{};
    };

    [[nodiscard]] std::size_t strip_at(double y) const {
        return static_cast<std::size_t>(std::clamp((y - m_bottom) / m_height * strips, 0.0, strips - 1.0));
    }

    double m_bottom;
    double m_height;
    std::vector<std::vector<Side>> m_strips{strips};
};

}  // namespace

HazardTimes read_hazard_zones(const std::string& path, double deadline, const Town& town) {
    const GdalScope scope;
    const gis::ZoneLayer layer = gis::read_zone_layer({.path = path}, "hazard", town);
    const auto ground = std::make_shared<CoveredGround>(bounding_box(town));
    for (const gis::ZoneLayer::Feature& feature : layer.features) {
        if (feature.zone.outlines.empty()) {
            throw Error{layer.where, "the feature " + feature.name + " is a point",
                        "give the polygons that the hazard covers, and nothing else"};
        }
        for (const Polygon& outline : feature.zone.outlines) {
            ground->add(outline, false);
        }
        for (const Polygon& hole : feature.zone.holes) {
            ground->add(hole, true);
        }
    }
    return [ground, deadline](Point point) { return ground->holds(point) ? deadline : never; };
}

}  // namespace scenario::evacuation
