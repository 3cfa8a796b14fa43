#include "libscenario/town/quake/fragility.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <numbers>
#include <tuple>

#include "libscenario/base/core/words.hpp"

namespace scenario::damage {
namespace {

/// Without the letter for its height, where it has one.
std::string_view usual_structure(const Town::Building& building) {
    constexpr double largest_house = 465;
    if (building.material == Material::wood) {
        return building.floor_area <= largest_house ? "W1" : "W2";
    }
    return building.material == Material::steel ? "S1" : "C2";
}

/// The type itself, or with the letter for a low, medium or high building. Hazus has no high masonry.
auto find_type(const FragilityTable& table, std::string_view type, char height) {
    const std::string key = type_key(type);
    for (const std::string& name : {key, key + height, key + (height == 'H' ? 'M' : height)}) {
        if (const auto found = table.types.find(name); found != table.types.end()) {
            return found;
        }
    }
    return table.types.end();
}

struct TypeChoice {
    const std::string* name{};
    const Fragility* fragility{};
    bool by_material{};
    std::size_t buildings{};
};

}  // namespace

std::array<double, 6> Fragility::chances(double acceleration) const {
    std::array<double, 6> found{1};
    double worse = 0;
    for (std::size_t i = states.size() - 1; i > 0 && acceleration > 0; --i) {
        const double deviations = std::log(acceleration / states.at(i).median) / states.at(i).beta;
        worse = std::max(worse, states.at(i).share * std::erfc(-deviations / std::numbers::sqrt2) / 2);
        found.at(i) = worse;
    }
    return found;
}

bool FragilityTable::has_codes() const {
    return std::ranges::any_of(types, [](const auto& type) { return type.second.rbegin()->first.has_value(); });
}

std::string type_key(std::string_view type) {
    std::string key;
    for (const unsigned char letter : type) {
        if (letter != '-' && letter != ' ' && letter != '_') {
            key += static_cast<char>(std::toupper(letter));
        }
    }
    return key;
}

BuildingTypes choose_types(const FragilityTable& table, DesignCode code, const Town& town,
                           const PlaceDetails& details) {
    BuildingTypes types;
    std::map<std::tuple<std::string_view, Material, char>, TypeChoice> choices;
    for (std::size_t i = 0; i < town.buildings.size(); ++i) {
        const Town::Building& building = town.buildings[i];
        const bool is_given = !details.buildings.empty() && !details.buildings[i].structure.empty();
        const std::string_view structure = is_given ? details.buildings[i].structure : usual_structure(building);
        const char height = building.floors <= 3 ? 'L' : (building.floors <= 7 ? 'M' : 'H');
        TypeChoice& choice = choices[{structure, building.material, height}];
        if (choice.buildings++ == 0) {
            auto type = find_type(table, structure, height);
            choice.by_material = type == table.types.end();
            type = choice.by_material ? find_type(table, to_string(building.material), height) : type;
            if (type == table.types.end()) {
                std::vector<std::string> names;
                names.reserve(table.types.size());
                for (const auto& each : table.types) {
                    names.push_back(printable(each.first));
                }
                throw Error{
                    is_given ? Location{details.buildings_file, details.buildings[i].line} : Location{table.name},
                    fmt::format("building {} needs the type {} or {}, but the fragility table has neither", building.id,
                                in_quotes(structure), to_string(building.material)),
                    fmt::format("{} has {}", printable(table.name), listed(names, 20))};
            }
            const auto& levels = type->second;
            const auto level = levels.find(levels.contains(code) ? std::optional{code} : std::nullopt);
            choice.name = &type->first;
            choice.fragility = level != levels.end() ? &level->second : &levels.rbegin()->second;
        }
        types.of_building.push_back(choice.fragility);
        types.guessed += !is_given && !choice.by_material ? 1 : 0;
        types.unused_structures += is_given && choice.by_material ? 1 : 0;
    }
    for (const auto& entry : choices) {
        types.counts[*entry.second.name] += entry.second.buildings;
    }
    return types;
}

}  // namespace scenario::damage
