#include <scenario/population.hpp>
#include <scenario/random.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "formats/town/census/reports.hpp"
#include "formats/town/rescue/town_picture.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace {

constexpr std::size_t most_dots = 20'000;

/// None is the blue of those indoors, the orange of the street, or the green of a refuge.
constexpr std::array rule_colours{"#a0219a", "#00a3a3", "#111111", "#e8388a", "#6b8e00", "#7a4a12",
                                  "#8f7bff", "#c9a400", "#8b0030", "#57c1ff", "#004d40", "#ff9e9e",
                                  "#3b1c7a", "#7fd66b", "#7d7d7d", "#d49be8"};

/// Further rules get colours at random.
std::string rule_colour(std::size_t number) {
    return number < rule_colours.size() ? rule_colours.at(number)
                                        : fmt::format("#{:06x}", Random{number, "colour"}() & 0xBFBFBFU);
}

/// A scenario names only a person's place, so the dots are spread over it to be told apart.
Point dot_of(const Civilian& civilian, const Town& town, const TownIndex& index, Random& random) {
    const Point middle = position_of(civilian, town, index);
    if (civilian.indoors) {
        return random_point_in(town.buildings[*index.building(civilian.place)].outline, middle, random);
    }
    const auto& road = town.roads[*index.road(civilian.place)];
    return road.length > 0 ? middle + (road.outline[3] - road.axis.from) * random.uniform(-0.8, 0.8)
                           : random_point_in(road.outline, middle, random);
}

struct DotGroup {
    std::size_t people{};
    std::vector<Point> dots;
};

void draw_people(TownPicture& picture, const Town& town, const Census& census, const std::vector<Civilian>& civilians) {
    constexpr std::size_t most_rules_in_key = 40;
    const TownIndex index{town};
    const std::size_t each = std::max<std::size_t>(1, (civilians.size() + most_dots - 1) / most_dots);
    Random random{1, "picture"};
    DotGroup indoors;
    DotGroup street;
    std::map<std::size_t, DotGroup> by_rule;
    for (const Civilian& civilian : civilians) {
        DotGroup& group = civilian.rule > 0 ? by_rule[civilian.rule] : (civilian.indoors ? indoors : street);
        const bool is_drawn = group.people++ % each == 0;
        if (is_drawn) {
            group.dots.push_back(dot_of(civilian, town, index, random));
        }
        // The street's dots are larger, so one shows as a ring round the dot of a rule.
        if (civilian.rule > 0 && !civilian.indoors && is_drawn) {
            street.dots.push_back(group.dots.back());
        }
    }
    const double diameter = std::clamp(190 / std::sqrt(1 + static_cast<double>(civilians.size()) / each), 2.0, 7.0);
    picture.key_heading(each > 1 ? fmt::format("People (a dot for every {})", each) : "People");
    picture.dots({"in", "#1f63b5", fmt::format("{} indoors under no rule", indoors.people)}, indoors.dots, diameter);
    picture.dots(
        {"out", "#e66a00", fmt::format("{} in the street", std::ranges::count(civilians, false, &Civilian::indoors))},
        street.dots, 1.5 * diameter);
    std::size_t number = 0;
    for (const AllocationRule& rule : census.rules) {
        if (const auto group = by_rule.extract(rule.where.line)) {
            const std::string label = fmt::format("{} by the rule on line {}, {}", group.mapped().people,
                                                  rule.where.line, in_quotes(target_of(rule)));
            picture.dots({"rule", rule_colour(number), number < most_rules_in_key ? label : ""}, group.mapped().dots,
                         diameter);
            ++number;
        }
    }
    if (number > most_rules_in_key) {
        picture.note(fmt::format("The key leaves out {}.", counted(number - most_rules_in_key, "further rule")));
    }
}

/// For each building, whether it holds a fixture of the kinds from `first` to `last`.
std::vector<bool> holders(const Town& town, const Scenario& scenario, Fixture::Kind first, Fixture::Kind last) {
    const TownIndex index{town};
    std::vector<bool> holds(town.buildings.size());
    for (const Fixture& fixture : scenario.fixtures) {
        if (fixture.kind >= first && fixture.kind <= last) {
            holds[*index.building(fixture.place)] = true;
        }
    }
    return holds;
}

}  // namespace

void write_town_picture(std::ostream& out, const Town& town, const Census& census, const Scenario& scenario,
                        TimeOfDay time) {
    using Kind = Fixture::Kind;
    using Symbol = TownPicture::Symbol;
    constexpr std::ptrdiff_t most_refuge_symbols = 100;
    const auto indoors = std::ranges::count(scenario.civilians, true, &Civilian::indoors);
    TownPicture picture{town, fmt::format("{}: {}", to_string(time), counted(scenario.civilians.size(), "civilian")),
                        fmt::format("{} indoors, {} in the street", indoors, std::ssize(scenario.civilians) - indoors)};

    picture.districts();
    const auto made_of = [&](Material material) {
        return [&town, material](std::size_t i) { return town.buildings[i].material == material; };
    };
    picture.key_heading("Buildings");
    picture.buildings({"wood", "#f3e7d3", "wood"}, made_of(Material::wood));
    picture.buildings({"steel", "#dde6e3", "steel"}, made_of(Material::steel));
    picture.buildings({"rc", "#c9c9d4", "reinforced concrete"}, made_of(Material::reinforced_concrete));
    const std::vector<bool> refuges = holders(town, scenario, Kind::refuge, Kind::refuge);
    const bool has_many_refuges = std::ranges::count(refuges, true) > most_refuge_symbols;
    if (has_many_refuges) {
        picture.buildings({"refuge", "#8fd3a3", "refuge"}, [&](std::size_t i) { return refuges[i]; });
    }

    draw_people(picture, town, census, scenario.civilians);

    const auto mark = [&](Symbol symbol, const TownPicture::Layer& layer, const std::vector<bool>& holds) {
        std::vector<Point> points;
        for (std::size_t i = 0; i < holds.size(); ++i) {
            if (holds[i]) {
                points.push_back(town.buildings[i].position);
            }
        }
        picture.symbols(symbol, layer, points);
    };
    picture.key_heading("Places");
    if (!has_many_refuges) {
        mark(Symbol::refuge, {"refuge", "#13843b", "refuge"}, refuges);
    }
    mark(Symbol::fire, {"fire", "#d7191c", "fire"}, holders(town, scenario, Kind::fire, Kind::fire));
    mark(Symbol::centre, {"centre", "#222", "rescue centre"},
         holders(town, scenario, Kind::fire_station, Kind::ambulance_center));
    picture.write(out);
}

}  // namespace scenario
