#include <scenario/town/details.hpp>

#include <set>

namespace scenario {

double PlaceDetails::residents() const {
    double total = 0;
    for (const BuildingDetails& building : buildings) {
        total += building.residents;
    }
    for (const RoadDetails& road : roads) {
        total += road.residents;
    }
    return total;
}

std::vector<std::string> PlaceDetails::districts() const {
    std::set<std::string_view> names;
    for (const BuildingDetails& building : buildings) {
        names.insert(building.district);
    }
    for (const RoadDetails& road : roads) {
        names.insert(road.district);
    }
    names.erase("");
    return {names.begin(), names.end()};
}

}  // namespace scenario
