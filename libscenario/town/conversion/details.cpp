// What buildings.csv, roads.csv and a scenario say of places, from one kind of map to the other.

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "libscenario/town/conversion/box_index.hpp"
#include "libscenario/town/conversion/conversion.hpp"
#include "libscenario/town/map/id_index.hpp"

namespace scenario::conversion {

std::vector<RoadDetails> carry_over(const std::vector<RoadDetails>& roads, const LegacyMap& from,
                                    const ModernConversion& to) {
    std::unordered_map<PlaceId, PlaceId> shape_of_road;
    std::unordered_map<PlaceId, PlaceId> shape_of_node;
    for (const IdChange& change : to.changes) {
        if (change.kind != IdChange::Kind::building) {
            (change.kind == IdChange::Kind::road ? shape_of_road : shape_of_node)[change.old_id] = change.new_id;
        }
    }
    // A shape is named after its own road, or else after the most walkable of those that lie in it or end in it.
    std::unordered_map<PlaceId, RoadDetails> shapes;
    for (const RoadDetails& road : roads) {
        if (shape_of_road.at(road.id) == road.id) {
            shapes[road.id] = road;
        }
    }
    const auto rank = [](const RoadDetails& road) {
        return std::tuple{road.walkable, -std::abs(road.level), !road.name.empty()};
    };
    for (std::size_t i = 0; i < roads.size(); ++i) {
        const LegacyMap::Road& road = from.roads[i];
        for (const PlaceId id : {shape_of_road.at(road.id), shape_of_node.at(road.head), shape_of_node.at(road.tail)}) {
            RoadDetails& shape = shapes.try_emplace(id, roads[i]).first->second;
            if (shape.id != id && rank(roads[i]) > rank(shape)) {
                shape = roads[i];
            }
            shape.walkable = shape.walkable || (roads[i].walkable && id == shape_of_road.at(road.id));
        }
    }
    // The map is flat, so a closed road may cover a bridge over it, or the street above it. That must stay open.
    std::vector<Segment> axes;
    std::vector<Box> closed;
    const IdIndex nodes = index_ids(from.nodes);
    const auto place = [&](PlaceId node) { return from.nodes[find_id(nodes, node).value_or(0)].position.metres(); };
    for (std::size_t i = 0; i < roads.size(); ++i) {
        axes.push_back({place(from.roads[i].head), place(from.roads[i].tail)});
        closed.push_back(roads[i].walkable ? Box{} : box_of(axes.back()));
    }
    const BoxIndex index{closed};
    for (std::size_t i = 0; i < roads.size(); ++i) {
        index.each(roads[i].walkable ? box_of(axes[i]) : Box{}, [&](std::size_t other) {
            shapes[shape_of_road.at(roads[other].id)].walkable |= cross_each_other(axes[i], axes[other]);
        });
    }
    for (auto& [id, shape] : shapes) {
        shape.residents = 0;
        shape.width = shape.id == id ? shape.width : std::nullopt;
    }
    for (const RoadDetails& road : roads) {
        shapes[shape_of_road.at(road.id)].residents += road.residents;
    }
    std::vector<RoadDetails> result;
    result.reserve(to.map.roads.size());
    for (const auto& area : to.map.roads) {
        result.emplace_back(shapes[area.id]).id = area.id;
    }
    return result;
}

std::vector<RoadDetails> carry_over(const std::vector<RoadDetails>& roads, const LegacyMap& to) {
    const IdIndex index = index_ids(roads);
    std::vector<RoadDetails> result;
    result.reserve(to.roads.size());
    // The roads across a shape follow each other, and the first has its ID and its residents.
    for (const auto& road : to.roads) {
        const auto shape = find_id(index, road.id);
        RoadDetails details = shape ? roads[*shape] : result.back();
        details.id = road.id;
        details.residents = shape ? details.residents : 0;
        result.push_back(std::move(details));
    }
    return result;
}

void move_importance(Scenario& from, ModernMap& to) {
    const IdIndex index = index_ids(to.buildings);
    std::erase_if(from.fixtures, [&](const Fixture& fixture) {
        const auto building = find_id(index, fixture.place);
        const bool moves = building && fixture.kind == Fixture::Kind::important_building;
        if (moves) {
            to.buildings[*building].importance = fixture.value;
        }
        return moves;
    });
}

void move_importance(const ModernMap& from, Scenario& to) {
    std::vector<Fixture> important;
    for (const auto& building : from.buildings) {
        if (building.importance != 1) {
            important.push_back({Fixture::Kind::important_building, building.id, building.importance});
        }
    }
    to.fixtures.insert(to.fixtures.begin(), important.begin(), important.end());
}

}  // namespace scenario::conversion
