#include <fmt/core.h>

#include <map>

#include "libscenario/town/conversion/conversion.hpp"
#include "libscenario/town/conversion/fresh_ids.hpp"
#include "libscenario/town/conversion/legacy_builder.hpp"
#include "libscenario/town/conversion/polygons.hpp"

namespace scenario::conversion {

namespace {

Polygon outline_in_millimetres(const ModernMap::Area& area) {
    Polygon outline;
    for (const auto& side : area.sides) {
        outline.push_back(side.start * metre);
    }
    return outline;
}

/// Where two shapes meet: the widest side between them.
struct Gateway {
    Segment side;
    std::optional<LegacyMap::Node> node;
};

using Gateways = std::map<std::pair<PlaceId, PlaceId>, Gateway>;

double width_of(const Gateway& gateway) {
    return distance(gateway.side.from, gateway.side.to);
}

/// Each is listed under both orders of its two IDs.
Gateways gateways_of(const ModernMap& map) {
    Gateways gateways;
    for (const auto* areas : {&map.roads, &map.buildings}) {
        for (const auto& area : *areas) {
            const Polygon outline = outline_in_millimetres(area);
            for (std::size_t i = 0; i < outline.size(); ++i) {
                const Gateway gateway{side_of(outline, i)};
                const auto other = area.sides[i].neighbour;
                if (other && *other != area.id && width_of(gateway) >= width_of(gateways[{area.id, *other}])) {
                    gateways[{area.id, *other}] = gateways[{*other, area.id}] = gateway;
                }
            }
        }
    }
    return gateways;
}

}  // namespace

LegacyMap to_legacy(const ModernMap& map) {
    LegacyMap legacy;
    FreshIds fresh;
    fresh.avoid(map.roads);
    fresh.avoid(map.buildings);
    const auto add_node = [&](Point point) {
        return legacy.nodes.emplace_back(LegacyMap::Node{.id = fresh.next(), .position = legacy_position(point)});
    };
    Gateways gateways = gateways_of(map);
    const auto each_gateway = [&](PlaceId id, const auto& visit) {
        for (auto at = gateways.lower_bound({id, std::numeric_limits<PlaceId>::min()});
             at != gateways.end() && at->first.first == id; ++at) {
            Gateway& gateway = at->second;
            if (!gateway.node) {
                gateways.at({at->first.second, id}).node = gateway.node =
                    add_node(middle(gateway.side.from, gateway.side.to));
            }
            visit(*gateway.node, width_of(gateway));
        }
    };
    for (const auto& road : map.roads) {
        std::optional<LegacyMap::Node> hub;
        const Polygon outline = outline_in_millimetres(road);
        each_gateway(road.id, [&](const LegacyMap::Node& node, double width) {
            const PlaceId id = hub ? fresh.next() : road.id;
            hub = hub ? *hub : add_node(centroid(outline));
            legacy.roads.push_back(legacy_road(id, *hub, node, std::max(width, metre), 1));
        });
        if (!hub) {
            throw Error{fmt::format("road {} has no neighbour", road.id)};
        }
    }
    for (const auto& area : map.buildings) {
        const Polygon outline = outline_in_millimetres(area);
        auto building = legacy_building(area.id, outline, inner_point(outline), area.floors, area.material);
        each_gateway(area.id, [&](const LegacyMap::Node& node, double) { building.entrances.push_back(node.id); });
        legacy.buildings.push_back(std::move(building));
    }
    link_nodes(legacy);
    return legacy;
}

}  // namespace scenario::conversion
