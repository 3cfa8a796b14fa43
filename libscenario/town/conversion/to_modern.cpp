#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "libscenario/base/core/words.hpp"
#include "libscenario/town/conversion/borders.hpp"
#include "libscenario/town/conversion/box_index.hpp"
#include "libscenario/town/conversion/conversion.hpp"
#include "libscenario/town/conversion/fresh_ids.hpp"
#include "libscenario/town/conversion/land_use.hpp"
#include "libscenario/town/conversion/polygons.hpp"

namespace scenario::conversion {

namespace {

constexpr double widest_road = 200 * metre;
constexpr std::size_t most_corners = 10'000;

/// A legacy map in the terms that paving takes.
struct Sketch {
    RoadGraph graph;
    std::vector<Polygon> outlines;
    std::vector<Point> entrances;  ///< For each building.
    Box box;
};

Sketch sketch_of(const LegacyMap& map) {
    Sketch sketch;
    std::unordered_map<PlaceId, std::size_t> nodes;
    for (const auto& node : map.nodes) {
        nodes.try_emplace(node.id, sketch.graph.nodes.size());
        sketch.graph.nodes.push_back(point_of(node.position));
        sketch.box.include(sketch.graph.nodes.back());
    }
    const auto node_of = [&](PlaceId id) {
        if (!nodes.contains(id)) {
            throw Error{fmt::format("the map refers to node {}, which it lacks", id)};
        }
        return nodes.at(id);
    };
    for (const auto& road : map.roads) {
        const double width = std::clamp<double>(road.width, 0, widest_road);
        sketch.graph.roads.push_back({node_of(road.head), node_of(road.tail), width});
        const Box reach = box_of(sketch.graph.axis(sketch.graph.roads.back()), 2 * width);
        sketch.box.include(reach.min);
        sketch.box.include(reach.max);
    }
    for (const auto& building : map.buildings) {
        if (building.outline.size() > most_corners) {
            throw Error{fmt::format("building {} has {} corners, and the limit is {}", building.id,
                                    building.outline.size(), most_corners),
                        "simplify its outline"};
        }
        Polygon outline(building.outline.size());
        std::ranges::transform(building.outline, outline.begin(), point_of);
        sketch.outlines.push_back(repaired(outline));
        outline.push_back(point_of(building.position));
        for (const Point corner : outline) {
            sketch.box.include(corner);
        }
        for (const PlaceId entrance : building.entrances) {
            sketch.graph.entrances.push_back(node_of(entrance));
        }
        sketch.entrances.push_back(
            building.entrances.empty() ? outline.back() : sketch.graph.nodes[node_of(building.entrances.front())]);
    }
    return sketch;
}

/// Finds the outline around a point, or else one of the nearest.
class ShapeFinder {
public:
    explicit ShapeFinder(std::vector<Polygon> outlines) : m_outlines{std::move(outlines)}, m_index{m_outlines} {}

    [[nodiscard]] std::size_t at(Point point) const {
        std::size_t found = 0;
        if (m_index.any({point, point}, [&](std::size_t shape) {
                found = shape;
                return contains(m_outlines[shape], point);
            })) {
            return found;
        }
        return std::ranges::min(m_index.nearest({point, point}, 16), {}, [&](std::size_t shape) {
            return distance(point, nearest_point(m_outlines[shape], point));
        });
    }

private:
    std::vector<Polygon> m_outlines;
    BoxIndex m_index;
};

/// Paints a legacy map, gives each building a way in, and reads the result off as shapes.
class ModernMapBuilder {
public:
    ModernMapBuilder(const LegacyMap& map, Reporter& reporter)
        : m_map{map},
          m_reporter{reporter},
          m_sketch{sketch_of(map)},
          m_land{m_sketch.box, map.buildings.size(), map.roads.size()},
          m_preferred_doors{m_sketch.entrances} {}

    ModernConversion run() && {
        m_reporter.progress("drawing the streets", 0);
        pave(m_land, m_sketch.graph, m_sketch.outlines);
        m_reporter.progress("drawing the streets", 0.4);
        join_buildings();
        name_streets();
        for (std::size_t i = 0; i < m_walls.size(); ++i) {
            add_building(i);
        }
        for (std::size_t i = 0; i < m_streets.shapes.size(); ++i) {
            m_result.map.roads.push_back({m_street_ids[i], sides_of(m_streets.shapes[i].ring)});
        }
        straighten_borders(m_result.map.roads);
        trace_roads_and_nodes();
        std::ranges::stable_sort(m_result.map.roads, {}, &ModernMap::Area::id);
        std::ranges::stable_sort(m_result.changes, {}, &IdChange::kind);
        return std::move(m_result);
    }

private:
    /// A corridor can spoil another building's door, so this goes round until every building has one.
    void join_buildings() {
        constexpr int most_rounds = 40;
        std::vector<int> attempts(m_map.buildings.size());
        std::vector<std::size_t> pending(m_map.buildings.size());
        std::iota(pending.begin(), pending.end(), 0);
        m_walls = settle_buildings(m_land, Holes::keep);
        for (int round = 0, reopenings = 0; round < most_rounds; ++round) {
            const double width = cleared_width * (1.2 + 0.4 * reopenings);
            if (round == 0) {
                add_corridors(pending, attempts, Holes::keep);
            } else if (reopenings < 3 && reopen_roads(m_land, m_streets.in_town, width)) {
                ++reopenings;
            } else {
                forget_stranded_roads(m_land, m_streets.in_town);
                add_corridors(pending, attempts, Holes::open);
            }
            m_walls = settle_buildings(m_land, Holes::open);
            m_streets = shape_streets(m_land, m_walls, m_preferred_doors);
            m_reporter.progress("drawing the streets", 1 - 0.2 / (round + 1));
            pending.clear();
            for (std::size_t i = 0; i < m_walls.size(); ++i) {
                if (m_streets.doors[i] == none) {
                    pending.push_back(i);
                }
            }
            if (pending.empty() && !m_streets.shapes.empty()) {
                return;
            }
        }
        std::vector<std::string> ids;
        ids.reserve(pending.size());
        for (const std::size_t index : pending) {
            ids.push_back(std::to_string(m_map.buildings[index].id));
        }
        throw Error{fmt::format("no way in could be found for {}: {}", counted(ids.size(), "building"), listed(ids)),
                    "export the map to a GeoPackage, and move or delete those outlines"};
    }

    /// Whether a building is too thin to stand in, or too many attempts to give it a door have failed.
    [[nodiscard]] bool needs_replacing(const std::vector<Edge>& walls, int attempts) const {
        double perimeter = 0;
        for (const Edge wall : walls) {
            perimeter += m_land.mesh.length(wall);
        }
        const double least_depth = attempts == 0 ? 0.5 * metre : 0.8 * metre;
        return attempts >= 9 || 2 * signed_area(m_land.mesh.outline(walls)) <= least_depth * perimeter;
    }

    void add_corridors(const std::vector<std::size_t>& pending, std::vector<int>& attempts, Holes holes) {
        std::vector<std::pair<std::size_t, Corridor>> corridors;
        std::vector<std::size_t> lost;
        for (const std::size_t i : pending) {
            if (m_walls[i].empty() && holes == Holes::keep) {
                continue;
            }
            if (needs_replacing(m_walls[i], attempts[i])) {
                lost.push_back(i);
                attempts[i] = 0;
            } else if (auto corridor = plan_corridor(m_land, m_walls[i], m_sketch.entrances[i], attempts[i]++)) {
                corridors.emplace_back(i, std::move(*corridor));
            }
        }
        for (const std::size_t building : lost) {
            demolish(m_land, m_walls[building]);
        }
        for (const auto& [building, corridor] : corridors) {
            const auto over = [this, carves = corridor.carves](Label label) {
                return label == 0 || (carves && m_land.is_building(label));
            };
            for (const Polygon& floor : corridor.floor) {
                m_land.mesh.paint(floor, m_land.add({Part::Kind::entrance, building}), over);
            }
            m_preferred_doors[building] = middle(corridor.door.from, corridor.door.to);
        }
        for (const std::size_t building : lost) {
            rebuild(m_land, building, point_of(m_map.buildings[building].position));
        }
        fill_specks(m_land);
        for (const auto& [building, corridor] : corridors) {
            if (corridor.floor.empty()) {
                m_land.mesh.divide_border(corridor.door.from);
                m_land.mesh.divide_border(corridor.door.to);
            }
        }
    }

    /// A road's ID goes to its largest piece, or else to the shape that lies over it, if that has none yet.
    void name_streets() {
        const auto& shapes = m_streets.shapes;
        std::vector<std::size_t> successors(m_map.roads.size(), none);
        std::vector<Polygon> outlines;
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            outlines.push_back(m_land.mesh.outline(shapes[i].ring));
            const Part& part = m_land.part(shapes[i].label);
            if (part.kind == Part::Kind::road &&
                (successors[part.source] == none || shapes[i].area > shapes[successors[part.source]].area)) {
                successors[part.source] = i;
            }
        }
        const ShapeFinder finder{std::move(outlines)};
        std::unordered_set<PlaceId> taken;
        for (const auto& building : m_map.buildings) {
            if (!taken.insert(building.id).second) {
                throw Error{fmt::format("two buildings have the ID {}", building.id), "give each its own"};
            }
        }
        std::vector<std::optional<PlaceId>> ids(shapes.size());
        for (const bool own_ground : {true, false}) {
            for (std::size_t i = 0; i < successors.size(); ++i) {
                if (!own_ground && successors[i] == none) {
                    successors[i] = finder.at(middle_of_road(i));
                }
                if (successors[i] != none && !ids[successors[i]] && taken.insert(m_map.roads[i].id).second) {
                    ids[successors[i]] = m_map.roads[i].id;
                }
            }
        }
        FreshIds fresh;
        fresh.avoid(m_map.nodes);
        fresh.avoid(m_map.roads);
        fresh.avoid(m_map.buildings);
        for (const auto& id : ids) {
            m_street_ids.push_back(id ? *id : fresh.next());
        }
    }

    [[nodiscard]] Point middle_of_road(std::size_t index) const {
        const auto [head, tail] = m_sketch.graph.axis(m_sketch.graph.roads[index]);
        return middle(head, tail);
    }

    /// Straightening moves borders, so only the finished shapes tell where a node or a merged road lies.
    void trace_roads_and_nodes() {
        const auto& roads = m_result.map.roads;
        std::vector<Polygon> outlines(roads.size());
        std::ranges::transform(roads, outlines.begin(), &ModernMap::Area::outline);
        const ShapeFinder finder{std::move(outlines)};
        const auto id_at = [&](Point point) { return roads[finder.at(point / metre)].id; };
        const std::unordered_set<PlaceId> kept(m_street_ids.begin(), m_street_ids.end());
        for (std::size_t i = 0; i < m_map.roads.size(); ++i) {
            const PlaceId id = m_map.roads[i].id;
            m_result.changes.push_back({IdChange::Kind::road, id, kept.contains(id) ? id : id_at(middle_of_road(i))});
        }
        for (const auto& node : m_map.nodes) {
            m_result.changes.push_back({IdChange::Kind::node, node.id, id_at(point_of(node.position))});
        }
    }

    [[nodiscard]] std::vector<ModernMap::Side> sides_of(const std::vector<Edge>& ring) const {
        const Triangulation& mesh = m_land.mesh;
        std::vector<ModernMap::Side> sides;
        for (const Edge edge : ring) {
            sides.push_back({mesh.point(mesh.from(edge)) / metre});
            if (m_streets.open[edge]) {
                sides.back().neighbour = m_land.is_building(mesh.right(edge))
                                             ? m_map.buildings[m_land.part(mesh.right(edge)).source].id
                                             : m_street_ids[m_streets.shape_of[mesh.twin(edge) / 3]];
            }
        }
        return sides;
    }

    void add_building(std::size_t index) {
        const auto& old = m_map.buildings[index];
        m_result.map.buildings.push_back({old.id, sides_of(m_walls[index]), old.floors, old.material});
        const double old_area = signed_area(m_sketch.outlines[index]);
        const double area = signed_area(m_land.mesh.outline(m_walls[index]));
        m_result.changes.push_back({IdChange::Kind::building, old.id, old.id, old_area > 0 ? area / old_area : 1});
    }

    const LegacyMap& m_map;
    Reporter& m_reporter;
    Sketch m_sketch;
    LandUse m_land;
    std::vector<Point> m_preferred_doors;
    std::vector<std::vector<Edge>> m_walls;
    StreetShapes m_streets;
    std::vector<PlaceId> m_street_ids;
    ModernConversion m_result;
};

}  // namespace

ModernConversion to_modern(const LegacyMap& map, Reporter& reporter) {
    if (map.roads.empty()) {
        throw Error{"the map has no roads", "its buildings need at least one to be reached from"};
    }
    return ModernMapBuilder{map, reporter}.run();
}

Scenario carry_over(Scenario scenario, const Town& old_town, const std::vector<IdChange>& changes) {
    // Where an old map numbers each kind apart, a road prevails over a node, as it does when a scenario is read.
    std::unordered_map<PlaceId, PlaceId> outdoors;
    for (const IdChange& change : changes) {
        if (change.kind != IdChange::Kind::building) {
            outdoors.try_emplace(change.old_id, change.new_id);
        }
    }
    const TownIndex index{old_town};
    for (Civilian& civilian : scenario.civilians) {
        civilian.place = civilian.indoors ? civilian.place : outdoors.at(civilian.place);
        civilian.offset = 0;
    }
    for (Fixture& fixture : scenario.fixtures) {
        const bool along_road = is_rescuer(fixture.kind) && fixture.value != 0;
        if ((along_road || !index.building(fixture.place)) && outdoors.contains(fixture.place)) {
            fixture.place = outdoors.at(fixture.place);
        }
        fixture.value = along_road ? 0 : fixture.value;
    }
    return scenario;
}

}  // namespace scenario::conversion
