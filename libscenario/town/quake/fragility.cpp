#include <scenario/quake/fragility.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <numbers>
#include <tuple>

#include "libscenario/base/core/words.hpp"

namespace scenario::quake {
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

/// A table with only some of these types describes the buildings that its author has marked.
bool has_all_usual_structures(const FragilityTable& table) {
    return std::ranges::all_of(std::array{"W1", "W2", "S1", "C2"}, [&](std::string_view type) {
        return std::ranges::any_of(table.types, [&](const auto& entry) { return entry.first.starts_with(type); });
    });
}

struct TypeChoice {
    const std::string* name{};
    const Fragility* fragility{};
    bool is_guessed{};
    bool ignores_structure{};
    bool uses_code{};
    std::size_t buildings{};
};

/// `given` is empty for a building with no `structure`. The result has no name if the table has nothing for it.
TypeChoice choose_type(const FragilityTable& table, DesignCode code, const Town::Building& building,
                       std::string_view given, char height) {
    const auto end = table.types.end();
    TypeChoice choice;
    auto type = given.empty() ? end : find_type(table, given, height);
    if (type == end && (given.empty() || !table.needs_every_structure)) {
        type = find_type(table, to_string(building.material), height);
        choice.ignores_structure = !given.empty();
    }
    if (type == end && given.empty() && has_all_usual_structures(table)) {
        type = find_type(table, usual_structure(building), height);
        choice.is_guessed = true;
    }
    if (type != end) {
        const auto& levels = type->second;
        const auto level = levels.find(levels.contains(code) ? std::optional{code} : std::nullopt);
        choice.name = &type->first;
        choice.fragility = level != levels.end() ? &level->second : &levels.rbegin()->second;
        choice.uses_code = levels.rbegin()->first.has_value();
    }
    return choice;
}

Error missing_type(const FragilityTable& table, const Town::Building& building, std::string_view given,
                   const Location& where) {
    std::vector<std::string> names;
    names.reserve(table.types.size());
    for (const auto& each : table.types) {
        names.push_back(printable(each.first));
    }
    return {where,
            fmt::format("building {} needs the type {}, which the fragility table lacks", building.id,
                        in_quotes(given.empty() ? to_string(building.material) : given)),
            fmt::format("{} has {}; add that type, or give the building a structure from this list",
                        printable(table.name), listed(names, 20))};
}

}  // namespace

std::array<double, 6> Fragility::chances(double acceleration) const {
    std::array<double, 6> found{1};
    double worse = 0;
    for (std::size_t i = states.size() - 1; i > 0 && acceleration >= least_harmful_acceleration; --i) {
        const double deviations = std::log(acceleration / states.at(i).median) / states.at(i).beta;
        worse = std::max(worse, states.at(i).share * std::erfc(-deviations / std::numbers::sqrt2) / 2);
        found.at(i) = worse;
    }
    return found;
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

BuildingTypes choose_types(const FragilityTable& table, DesignCode code, const Town& town) {
    const PlaceDetails& details = town.details;
    BuildingTypes types;
    std::map<std::tuple<std::string_view, std::string_view, char>, TypeChoice> choices;
    for (std::size_t i = 0; i < town.buildings.size(); ++i) {
        const Town::Building& building = town.buildings[i];
        const std::string_view given = details.structure(i);
        const char height = building.floors <= 3 ? 'L' : (building.floors <= 7 ? 'M' : 'H');
        TypeChoice& choice = choices[{given, usual_structure(building), height}];
        if (choice.buildings == 0) {
            choice = choose_type(table, code, building, given, height);
        }
        if (choice.name == nullptr) {
            throw missing_type(
                table, building, given,
                given.empty() ? Location{table.name} : Location{details.buildings_file, details.buildings[i].line});
        }
        ++choice.buildings;
        types.of_building.push_back(choice.fragility);
        types.guessed += choice.is_guessed ? 1 : 0;
        types.unused_structures += choice.ignores_structure ? 1 : 0;
        types.uses_code = types.uses_code || choice.uses_code;
    }
    for (const auto& entry : choices) {
        types.counts[*entry.second.name] += entry.second.buildings;
    }
    return types;
}

}  // namespace scenario::quake
