#include <algorithm>
#include <tuple>

#include "libscenario/base/core/disjoint_sets.hpp"
#include "libscenario/town/conversion/land_use.hpp"
#include "libscenario/town/conversion/passability.hpp"
#include "libscenario/town/conversion/polygons.hpp"

// Painting roads, junctions and buildings.

namespace scenario::conversion {

namespace {

/// How far a road reaches into the next, so that rounding leaves no crack between them.
constexpr double road_lap = 30;

/// A road as seen from one of its nodes.
struct Arm {
    std::size_t road;
    Point direction;
    double length;
    double width;
};

using Arms = std::vector<Arm>;

struct Paving {
    double width;
    Polygon outline;
    Label label;
};

double paved_width(const RoadGraph::Road& road) {
    return std::max(road.width, cleared_width + 100);
}

std::vector<Arms> arms_at_nodes(const RoadGraph& graph) {
    std::vector<Arms> arms(graph.nodes.size());
    for (std::size_t i = 0; i < graph.roads.size(); ++i) {
        const auto& road = graph.roads[i];
        const auto [head, tail] = graph.axis(road);
        arms[road.head].push_back({i, heading(head, tail), distance(head, tail), paved_width(road)});
        arms[road.tail].push_back({i, heading(tail, head), distance(head, tail), paved_width(road)});
    }
    return arms;
}

/// Whether just two roads meet, turning by so little that they need no junction.
bool is_bend(const Arms& arms) {
    return arms.size() == 2 && dot(arms[0].direction, arms[1].direction) < -0.6;
}

Polygon road_outline(const RoadGraph& graph, const RoadGraph::Road& road, const std::vector<Arms>& arms) {
    const double width = paved_width(road);
    const auto [head, tail] = graph.axis(road);
    const Point along = heading(head, tail);
    Polygon outline = strip({head - along * width, tail + along * width}, width);
    for (const auto& [node, inward] : {std::pair{road.head, along}, std::pair{road.tail, along * -1}}) {
        Point normal = inward;
        if (is_bend(arms[node])) {
            const Point through = heading(arms[node][0].direction, arms[node][1].direction);
            normal = dot(through, inward) > 0 ? through : through * -1;
        }
        const double beyond = arms[node].size() == 1 ? std::min(width / 2, metre) : road_lap;
        outline = clipped(outline, graph.nodes[node] - normal * beyond, normal);
    }
    return outline;
}

/// The junction takes in each road up to where it leaves the others, but never half of it.
Paving junction(LandUse& land, Point node, const Arms& arms) {
    Paving paving{0, {}, land.add({.kind = Part::Kind::junction})};
    for (const Arm& arm : arms) {
        double setback = 0;
        for (const Arm& other : arms) {
            const double cosine = dot(arm.direction, other.direction);
            if (&other != &arm && cosine > -0.85) {
                const double sine = std::max(std::abs(cross(arm.direction, other.direction)), 0.5);
                setback = std::max(setback, (other.width + arm.width * cosine) / 2 / sine);
            }
        }
        setback = std::max(std::min(setback, 0.45 * arm.length), 2 * road_lap);
        for (const Point corner : strip({node, node + arm.direction * setback}, arm.width)) {
            paving.outline.push_back(corner);
        }
        paving.width = std::max(paving.width, arm.width);
    }
    paving.outline = largest_outline(Region::convex_hull(paving.outline));
    // Painting depends on where a ring starts, and GEOS does not promise that.
    std::ranges::rotate(paving.outline,
                        std::ranges::min_element(paving.outline, {}, [](Point p) { return std::pair{p.x, p.y}; }));
    return paving;
}

/// Which roads must be clear. One that runs through a building need not be, if the entrances are joined without it.
std::vector<bool> needed_roads(const RoadGraph& graph, const std::vector<bool>& covered) {
    DisjointSets districts{graph.nodes.size()};
    for (std::size_t i = 0; i < graph.roads.size(); ++i) {
        if (!covered[i]) {
            districts.join(graph.roads[i].head, graph.roads[i].tail);
        }
    }
    // The passages that join the districts form a tree. Its branches without entrances are cut off.
    DisjointSets towns = districts;
    std::vector<bool> needed(graph.roads.size());
    std::vector<std::vector<std::size_t>> passages(graph.nodes.size());
    for (std::size_t i = 0; i < graph.roads.size(); ++i) {
        const auto& road = graph.roads[i];
        if (covered[i] && towns.join(road.head, road.tail)) {
            needed[i] = true;
            passages[districts.find(road.head)].push_back(i);
            passages[districts.find(road.tail)].push_back(i);
        }
    }
    std::vector<std::size_t> entrances(graph.nodes.size());
    std::vector<std::size_t> sizes(graph.nodes.size());
    for (const std::size_t node : graph.entrances) {
        ++entrances[districts.find(node)];
    }
    std::vector<bool> cut_off(graph.nodes.size());
    for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
        for (std::size_t leaf = node; passages[leaf].size() == 1 && entrances[leaf] == 0;) {
            const std::size_t passage = passages[leaf].front();
            const std::size_t head = districts.find(graph.roads[passage].head);
            const std::size_t other = head == leaf ? districts.find(graph.roads[passage].tail) : head;
            needed[passage] = false;
            cut_off[leaf] = true;
            passages[leaf].clear();
            std::erase(passages[other], passage);
            leaf = other;
        }
    }
    for (const auto& road : graph.roads) {
        ++sizes[towns.find(road.head)];
    }
    const auto town = static_cast<std::size_t>(std::ranges::max_element(sizes) - sizes.begin());
    for (std::size_t i = 0; i < graph.roads.size(); ++i) {
        const std::size_t head = graph.roads[i].head;
        needed[i] = towns.find(head) == town && (covered[i] ? needed[i] : !cut_off[districts.find(head)]);
    }
    return needed;
}

/// The axis without its dead ends, which often stop at a wall.
Segment axis_to_clear(const RoadGraph& graph, const RoadGraph::Road& road, const std::vector<Arms>& arms) {
    auto [head, tail] = graph.axis(road);
    const Point step = heading(head, tail) * std::min(distance(head, tail), 2 * metre);
    if (arms[road.tail].size() == 1) {
        tail = tail - step;
    } else if (arms[road.head].size() == 1) {
        head = head + step;
    }
    return {head, tail};
}

/// Whether a building stands right across the axis.
bool runs_through_building(const LandUse& land, const Segment& axis) {
    const Point side = left_of(heading(axis.from, axis.to)) * (cleared_width / 2);
    const auto blocked = [&](Point shift) {
        return land.mesh.touches(strip({axis.from + shift, axis.to + shift}, 10), land.buildings());
    };
    return axis.from != axis.to && blocked({}) && blocked(side) && blocked(side * -1);
}

/// Rounding can leave a hairline of bare ground across a street, where it would be a wall.
void fill_cracks(LandUse& land) {
    constexpr double widest_crack = 10;
    Triangulation& mesh = land.mesh;
    for (Edge edge = 0; edge < 3 * mesh.triangle_count(); ++edge) {
        if (mesh.left(edge) == 0 && mesh.from(edge) != none && land.is_street(mesh.right(edge)) &&
            !land.is_building(mesh.right(Triangulation::next(edge))) &&
            !land.is_building(mesh.right(Triangulation::previous(edge))) &&
            2 * mesh.area(edge / 3) < widest_crack * mesh.length(edge)) {
            mesh.relabel(edge / 3, mesh.right(edge));
        }
    }
}

void paint_buildings(LandUse& land, const std::vector<Polygon>& outlines) {
    // Where outlines overlap the smaller one prevails, since it can least afford the loss.
    // Those of about one size go district by district, which keeps the work in the cache.
    std::vector<std::tuple<double, double, double, std::size_t>> order;
    for (std::size_t i = 0; i < outlines.size(); ++i) {
        if (!outlines[i].empty()) {
            const Point corner = outlines[i].front();
            order.emplace_back(-std::round(2 * std::log2(signed_area(outlines[i]))),
                               std::floor(corner.y / (100 * metre)), corner.x, i);
        }
    }
    std::ranges::sort(order);
    for (const auto& [size, row, x, index] : order) {
        land.mesh.paint(
            outlines[index], LandUse::label_of_building(index), [](Label) { return true; },
            Triangulation::Corners::pinned);
    }
}

}  // namespace

void pave(LandUse& land, const RoadGraph& graph, const std::vector<Polygon>& outlines) {
    const std::vector<Arms> arms = arms_at_nodes(graph);
    std::vector<Paving> pavings;
    for (std::size_t i = 0; i < graph.roads.size(); ++i) {
        const auto& road = graph.roads[i];
        pavings.push_back({paved_width(road), road_outline(graph, road, arms), land.add({Part::Kind::road, i})});
    }
    const std::vector<Paving> roads = pavings;
    std::vector<Label> junctions(graph.nodes.size());
    for (std::size_t node = 0; node < arms.size(); ++node) {
        if (arms[node].size() > 1 && !is_bend(arms[node])) {
            pavings.push_back(junction(land, graph.nodes[node], arms[node]));
            junctions[node] = pavings.back().label;
        }
    }
    // Wide roads lie over narrow ones, and a junction over its own.
    std::ranges::stable_sort(pavings, {}, &Paving::width);
    for (const Paving& paving : pavings) {
        land.mesh.paint(paving.outline, paving.label, [](Label) { return true; });
    }
    fill_specks(land);
    paint_buildings(land, outlines);

    std::vector<bool> covered;
    covered.reserve(graph.roads.size());
    for (const auto& road : graph.roads) {
        covered.push_back(runs_through_building(land, axis_to_clear(graph, road, arms)));
    }
    const std::vector<bool> needed = needed_roads(graph, covered);
    for (std::size_t i = 0; i < graph.roads.size(); ++i) {
        if (!needed[i]) {
            continue;
        }
        const auto& road = graph.roads[i];
        const Segment axis = axis_to_clear(graph, road, arms);
        const Polygon way = capped_strip(axis, cleared_width);
        // Rounding can leave a hairline of bare ground across a road.
        const auto obstructs = [&](Label label) { return !land.is_street(label); };
        if (land.mesh.touches(way, land.buildings()) ||
            (axis.from != axis.to && land.mesh.touches(strip(axis, least_passage), obstructs))) {
            land.mesh.paint(way, roads[i].label, obstructs);
        }
        land.clear_along(roads[i].label, axis);
        for (const std::size_t node : {road.head, road.tail}) {
            if (junctions[node] != 0) {
                land.clear_along(junctions[node], Segment{graph.nodes[node], graph.nodes[node]});
            }
        }
    }
    fill_cracks(land);
    land.mesh.relax();
    land.mesh.simplify(land.buildings());
}

bool reopen_roads(LandUse& land, const std::vector<bool>& in_town, double width) {
    std::vector<Label> broken;
    for (Label label = 0; label < land.label_count(); ++label) {
        const Part& part = land.part(label);
        if (part.kind == Part::Kind::road && part.axis &&
            in_town[land.mesh.locate(part.axis->from)] != in_town[land.mesh.locate(part.axis->to)]) {
            broken.push_back(label);
        }
    }
    for (const Label label : broken) {
        land.mesh.paint(capped_strip(*land.part(label).axis, width), label, [](Label) { return true; });
    }
    if (!broken.empty()) {
        land.mesh.simplify(land.buildings());
    }
    return !broken.empty();
}

void forget_stranded_roads(LandUse& land, const std::vector<bool>& in_town) {
    for (Label label = 0; label < land.label_count(); ++label) {
        const auto axis = land.part(label).axis;
        if (axis && !(in_town[land.mesh.locate(axis->from)] && in_town[land.mesh.locate(axis->to)])) {
            land.clear_along(label, std::nullopt);
        }
    }
}

void fill_specks(LandUse& land) {
    Triangulation& mesh = land.mesh;
    fill_cracks(land);
    mesh.relax();
    mesh.simplify(land.buildings());
    std::vector<bool> seen(mesh.triangle_count());
    for (Triangle start = 0; start < mesh.triangle_count(); ++start) {
        if (seen[start] || mesh.label(start) != 0 || mesh.from(3 * start) == none) {
            continue;
        }
        const std::vector<Triangle> speck = mesh.flood(start, seen, [&](Edge edge) { return mesh.right(edge) == 0; });
        double area = 0;
        bool by_building = false;
        Edge longest = none;
        for (const Triangle triangle : speck) {
            area += mesh.area(triangle);
            for (Edge edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
                by_building = by_building || land.is_building(mesh.right(edge));
                if (mesh.is_border(edge) && (longest == none || mesh.length(edge) > mesh.length(longest))) {
                    longest = edge;
                }
            }
        }
        if (area < 2 * square_metre && !by_building) {
            const Label street = mesh.right(longest);
            for (const Triangle triangle : speck) {
                mesh.relabel(triangle, street);
            }
        }
    }
    mesh.relax();
    mesh.simplify(land.buildings());
}

}  // namespace scenario::conversion
