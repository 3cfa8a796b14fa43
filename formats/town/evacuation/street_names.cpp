#include "formats/town/evacuation/street_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "libscenario/town/map/street_graph.hpp"

namespace scenario::evacuation {
namespace {

/// The named roads of a town, filed by squares.
class NamedAxes {
public:
    NamedAxes(const StreetGraph& graph, const std::vector<NamedRoad>& roads) : m_graph{graph} {
        for (Index road = 0; road < roads.size(); ++road) {
            const auto [from, to] = graph.axis(road);
            const int parts = 1 + static_cast<int>(std::min(distance(from, to) / farthest_side, 1e3));
            for (int part = 0; part <= parts && !roads[road].name.empty(); ++part) {
                m_squares[square_at(from + (to - from) * (static_cast<double>(part) / parts))].push_back(road);
            }
        }
    }

    /// The nearest that the point lies beside, and not beyond the end of, or `none`.
    [[nodiscard]] Index beside(Point point) const {
        std::pair<double, Index> best{farthest_side, none};
        for (const double across : {-side, 0.0, side}) {
            for (const double up : {-side, 0.0, side}) {
                const auto square = m_squares.find(square_at(point + Point{across, up}));
                for (const Index road : square != m_squares.end() ? square->second : std::span<const Index>{}) {
                    const Segment& axis = m_graph.axis(road);
                    const double metres = distance(point, nearest_point(axis, point));
                    if (metres < at_a_bend || (dot(point - axis.from, axis.to - axis.from) > 0 &&
                                               dot(point - axis.to, axis.from - axis.to) > 0)) {
                        best = std::min(best, {metres, road});
                    }
                }
            }
        }
        return best.second;
    }

private:
    /// In metres from the middle of a street.
    static constexpr double farthest_side = 20;
    static constexpr double at_a_bend = 5;
    static constexpr double side = 2 * farthest_side;

    static std::pair<double, double> square_at(Point point) {
        return {std::floor(point.x / side), std::floor(point.y / side)};
    }

    const StreetGraph& m_graph;
    std::map<std::pair<double, double>, std::vector<Index>> m_squares;
};

/// Gives each road that has no street that of the one which is fewest roads away.
void spread_streets(const StreetGraph& graph, std::vector<StreetName>& names) {
    std::vector<Index> reached;
    for (Index road = 0; road < names.size(); ++road) {
        if (!names[road].street.empty()) {
            reached.push_back(road);
        }
    }
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (const Index other : graph.neighbours(reached[next])) {
            if (names[other].street.empty()) {
                names[other].street = names[reached[next]].street;
                reached.push_back(other);
            }
        }
    }
}

void name_entrances(const Town& town, const EvacuationStudy& study, const StreetGraph& graph,
                    std::vector<StreetName>& names) {
    std::map<PlaceId, std::string_view> shelter_names;
    for (const Shelter& shelter : study.shelters) {
        if (shelter.kind == Shelter::Kind::building && !shelter.name.empty()) {
            shelter_names[shelter.id] = shelter.name;
        }
    }
    for (std::size_t building = 0; building < town.buildings.size(); ++building) {
        const auto listed = shelter_names.find(town.buildings[building].id);
        std::string owner{listed != shelter_names.end() ? listed->second : town.details.building_name(building)};
        owner = owner.empty() ? fmt::format("building {}", town.buildings[building].id) : owner;
        std::vector<Index> path;
        for (const StreetGraph::Spot& door : graph.entrances(building)) {
            path.push_back(graph.door_path(door));
        }
        while (!path.empty()) {
            const Index road = path.back();
            path.pop_back();
            if (road == none || names[road].kind == StreetName::Kind::named ||
                names[road].kind == StreetName::Kind::entrance || !graph.leads_only_to(road, building)) {
                continue;
            }
            StreetName& name = names[road];
            name.kind = StreetName::Kind::entrance;
            name.name = fmt::format("Entrance of {}{}{}", owner, name.street.empty() ? "" : ", ", name.street);
            std::ranges::copy(graph.neighbours(road), std::back_inserter(path));
        }
    }
}

}  // namespace

std::vector<StreetName> street_names(const Town& town, const EvacuationStudy& study) {
    using enum StreetName::Kind;
    const StreetGraph graph{town};
    const NamedAxes axes{graph, study.roads};
    std::vector<StreetName> names(study.roads.size());
    for (std::size_t road = 0; road < names.size(); ++road) {
        const Segment& axis = graph.axis(road);
        if (const std::string& own = study.roads[road].name; !own.empty()) {
            names[road] = {named, own, own};
        } else if (const Index street = axes.beside((axis.from + axis.to) / 2); street != none) {
            names[road] = {side, study.roads[street].name, study.roads[street].name};
        }
    }
    spread_streets(graph, names);
    name_entrances(town, study, graph, names);
    for (std::size_t road = 0; road < names.size(); ++road) {
        if (StreetName& name = names[road]; name.kind == other) {
            name.name = name.street.empty() ? fmt::format("Road {}", town.roads[road].id) : "Way near " + name.street;
        }
    }
    return names;
}

}  // namespace scenario::evacuation
