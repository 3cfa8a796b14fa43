#include "formats/gis/tags.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "formats/text/numbers.hpp"
#include "libscenario/core/words.hpp"

namespace scenario {
namespace {

constexpr double storey_metres = 3;
constexpr double lane_metres = 3.25;

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

/// The first of the keys that has a value, in lower case. Of a list such as `3;4` it gives the first item.
std::string first_value(const Tags& tags, std::initializer_list<const char*> keys,
                        const std::optional<std::string>& chosen_key = {}) {
    std::string value = chosen_key ? tags(*chosen_key) : "";
    for (const char* key : keys) {
        value = value.empty() && !chosen_key ? tags(key) : value;
    }
    return lower_case(trim(std::string_view{value}.substr(0, value.find(';'))));
}

std::optional<double> within(std::optional<double> value, double least, double most) {
    return value && *value >= least && *value <= most ? value : std::nullopt;
}

std::optional<double> parse_decimal(std::string text) {
    std::ranges::replace(text, ',', '.');
    return parse_number(text);
}

/// Takes `7`, `7,5 m`, `20 ft` and `6'8"`.
std::optional<double> parse_metres(const std::string& text) {
    constexpr double foot = 0.3048;
    const std::size_t end = std::min(text.find_first_not_of("0123456789., "), text.size());
    const auto number = parse_decimal(text.substr(0, end));
    const std::string unit = text.substr(end);
    if (!number || is_among(unit, {"", "m", "metre", "metres", "meter", "meters"})) {
        return number;
    }
    if (is_among(unit, {"ft", "feet", "'"})) {
        return *number * foot;
    }
    const auto inches =
        unit.starts_with('\'') && unit.ends_with('"') ? parse_number(unit.substr(1, unit.size() - 2)) : std::nullopt;
    return inches ? std::optional{(*number + *inches / 12) * foot} : std::nullopt;
}

std::string class_of(const Tags& tags) {
    return first_value(tags, {"highway", "fclass", "class"});
}

bool is_set(const Tags& tags, const char* key) {
    return !is_among(first_value(tags, {key}), {"", "no", "n", "false", "f", "0"});
}

/// Collects the guesses about one feature.
struct Guesses {
    Finding::Kind kind;
    const std::string& source;
    std::vector<Finding>& findings;

    /// `unread` is what the source had in place of a usable value.
    void add(std::string_view what, std::string_view how, std::string_view unread, const std::string& value) const {
        findings.push_back({kind, source, Finding::Action::guessed,
                            unread.empty() ? fmt::format("{} {}", what, how)
                                           : fmt::format("{} {}, as the value given is not usable", what, how),
                            unread.empty() ? value : fmt::format("{} in place of {}", value, in_quotes(unread))});
    }
};

int floors_of(const Tags& tags, const TagRules& rules, std::string_view use, const Guesses& guesses) {
    const std::string given = first_value(
        tags, {"building:levels", "building_levels", "levels", "floors", "num_floors", "storeys"}, rules.floors_field);
    if (const auto floors = within(parse_decimal(given), 0.5, 200)) {
        return static_cast<int>(std::lround(*floors));
    }
    int floors = rules.default_floors;
    const char* how = "by default";
    if (const auto height = within(parse_metres(first_value(tags, {"height"})), 1, 900)) {
        floors = std::max(1, static_cast<int>(std::lround(*height / storey_metres)));
        how = "from the height";
    } else if (is_among(use, {"garage", "garages", "carport", "shed", "hut", "kiosk", "roof", "bungalow"})) {
        floors = 1;
        how = "from the use";
    }
    guesses.add("floors", how, given, std::to_string(floors));
    return floors;
}

Material material_of(const Tags& tags, const TagRules& rules, std::string_view use, int floors,
                     const Guesses& guesses) {
    const std::string given = first_value(
        tags, {"building:structure", "building:material", "building_material", "material"}, rules.material_field);
    if (const auto material = parse_material(given)) {
        return *material;
    }
    const bool is_hall = is_among(use, {"industrial", "warehouse", "hangar", "roof"});
    const Material material = rules.default_material.value_or(
        is_hall ? Material::steel : (floors > 2 ? Material::reinforced_concrete : Material::wood));
    guesses.add("material", rules.default_material ? "by default" : "from the use and the floors", given,
                std::string{to_string(material)});
    return material;
}

double usual_width(const std::string& road_class) {
    static const std::map<std::string, double> widths{
        {"motorway", 11},     {"trunk", 11},    {"primary", 10}, {"secondary", 9}, {"tertiary", 7},
        {"living_street", 5}, {"service", 4},   {"track", 3},    {"cycleway", 2},  {"footway", 2},
        {"path", 2},          {"bridleway", 2}, {"steps", 2},    {"trail", 2}};
    const auto found = widths.find(road_class);
    return found != widths.end() ? found->second : 6;
}

}  // namespace

std::optional<Material> parse_material(std::string_view text) {
    std::string word = lower_case(trim(text));
    std::ranges::replace(word, ' ', '_');
    if (is_among(word, {"0", "wood", "wooden", "timber", "timber_framing", "log", "bamboo"})) {
        return Material::wood;
    }
    if (is_among(word, {"1", "steel", "steel_frame", "metal", "metal_plates", "tin", "glass"})) {
        return Material::steel;
    }
    if (is_among(word, {"2", "rc", "reinforced_concrete", "concrete", "cement_block", "brick", "masonry", "stone",
                        "sandstone", "limestone", "plaster"})) {
        return Material::reinforced_concrete;
    }
    return std::nullopt;
}

Survey::Outline describe_building(const std::string& source, const Tags& tags, const TagRules& rules) {
    Survey::Outline outline{source};
    const Guesses guesses{Finding::Kind::building, source, outline.findings};
    const std::string use = first_value(tags, {"building", "type"});
    outline.floors = floors_of(tags, rules, use, guesses);
    outline.material = material_of(tags, rules, use, outline.floors, guesses);
    return outline;
}

Survey::Street describe_street(const std::string& source, const Tags& tags, const TagRules& rules) {
    Survey::Street street{source};
    const std::string road_class = class_of(tags);
    const auto lanes = within(parse_decimal(first_value(tags, {"lanes"})), 1, 20);
    street.lanes_each_way = std::clamp(static_cast<int>(lanes.value_or(2) / 2), 1, 3);

    const std::string given = first_value(tags, {"width", "est_width"}, rules.width_field);
    const auto exported = rules.width_field ? std::nullopt : parse_number(tags("width_mm"));
    const auto width = within(exported ? *exported / 1000 : parse_metres(given), 0.3, 100);
    street.width = width ? std::max(*width, 1.0)
                         : (lanes ? *lanes * lane_metres : rules.default_width.value_or(usual_width(road_class)));
    if (!width) {
        const char* how =
            lanes ? "from the lanes" : (rules.default_width || road_class.empty() ? "by default" : "from the class");
        Guesses{Finding::Kind::road, source, street.findings}.add("width", how, given,
                                                                  fmt::format("{} m", street.width));
    }

    // A passage through a building is at street level.
    const bool is_tunnel = is_set(tags, "tunnel") && first_value(tags, {"tunnel"}) != "building_passage";
    const int built_level = is_set(tags, "bridge") ? 1 : (is_tunnel ? -1 : 0);
    const int layer = static_cast<int>(within(parse_number(tags("layer")), -9, 9).value_or(0));
    street.level = layer != 0 ? layer : built_level;
    street.takes_entrances = built_level == 0 && !is_among(road_class, {"motorway", "motorway_link"});
    return street;
}

std::optional<std::string> unwanted_class(const Tags& tags, const TagRules& rules) {
    std::string road_class = class_of(tags);
    const bool unwanted = is_among(road_class, {"no", "proposed", "planned", "construction", "abandoned", "disused",
                                                "razed", "platform", "corridor", "elevator", "raceway"}) ||
                          std::ranges::count(rules.skipped_classes, road_class) > 0;
    return unwanted ? std::optional{std::move(road_class)} : std::nullopt;
}

}  // namespace scenario
