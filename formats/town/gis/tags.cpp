#include "formats/town/gis/tags.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "formats/io/text/escape.hpp"
#include "formats/io/text/numbers.hpp"
#include "formats/town/gis/neighbours.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::gis {
namespace {

constexpr double storey_metres = 3;
constexpr double lane_metres = 3.25;
constexpr std::string_view masonry_words = "brick bricks masonry stone sandstone limestone granite adobe mud";
constexpr std::string_view one_floor_types =
    "garage garages carport shed hut kiosk roof bungalow outbuilding boathouse allotment_house";
/// A building of one or two floors is taken for wooden up to this many square metres of ground.
constexpr double largest_wooden_house = 300;
/// A smaller building of no known use is taken for a shed.
constexpr double smallest_home = 20;

std::optional<double> within(std::optional<double> value, double least, double most) {
    return value && *value >= least && *value <= most ? value : std::nullopt;
}

std::optional<double> parse_decimal(std::string text) {
    std::ranges::replace(text, ',', '.');
    return parse_number(text);
}

std::string class_of(const osm::Tags& tags) {
    return first_value(tags, {"highway", "fclass", "class"});
}

/// As it can stand in a table: a Shapefile may hold bytes that are not UTF-8.
std::string name_in(const osm::Tags& tags) {
    return std::string{trim(xml_characters(tags["name"]))};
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

std::string given_floors(const osm::Tags& tags, const TagRules& rules) {
    return first_value(
        tags,
        {"building:levels", "building_levels", "building:l", "building_l", "levels", "floors", "num_floors", "storeys"},
        rules.floors_field);
}

int floors_of(const osm::Tags& tags, const TagRules& rules, std::string_view use, const Guesses& guesses) {
    const std::string given = given_floors(tags, rules);
    if (const auto floors = within(parse_decimal(given), 0.5, 200)) {
        return static_cast<int>(std::lround(*floors));
    }
    int floors = rules.default_floors.value_or(0);
    const char* how = "by default";
    if (const auto height = within(parse_metres(first_value(tags, {"height"})), 1, 900)) {
        floors = std::max(1, static_cast<int>(std::lround(*height / storey_metres)));
        how = "from the height";
    } else if (is_among(use, one_floor_types)) {
        floors = 1;
        how = "from the use";
    }
    if (floors > 0) {
        guesses.add("floors", how, given, std::to_string(floors));
    }
    return floors;
}

/// Unreinforced masonry, in Hazus's terms. A taller building has only a face of brick or stone.
std::string masonry_structure(std::string_view material, int floors) {
    const bool is_masonry = is_among(material, masonry_words) && floors <= 8;
    return !is_masonry ? "" : (floors <= 2 ? "URML" : "URMM");
}

/// By `location` or `underground`, or by a `level` whose floors, as in `-2;-1`, are all below the ground.
bool is_below_ground(const osm::Tags& tags, bool counts_level) {
    const auto is_cellar = [](std::string_view level) { return parse_number(trim(level)).value_or(0) < 0; };
    return is_among(first_value(tags, {"location"}), "underground underwater") || is_set(tags, "underground") ||
           (counts_level && !tags["level"].empty() && std::ranges::all_of(split(tags["level"], ";"), is_cellar));
}

/// A private road counts as open, since anybody may flee along it.
bool is_walkable(const osm::Tags& tags, std::string_view road_class) {
    if (!tags["foot"].empty() || !tags["walkable"].empty()) {
        return is_set(tags, "foot") || is_set(tags, "walkable");
    }
    const auto has_sidewalk = [&](const char* key) {
        return is_among(first_value(tags, {key}), "yes both left right");
    };
    return std::ranges::any_of(std::array{"sidewalk", "sidewalk:both", "sidewalk:left", "sidewalk:right"},
                               has_sidewalk) ||
           !(is_among(road_class, "motorway motorway_link busway bus_guideway") || is_set(tags, "motorroad") ||
             tags["access"] == "no");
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

bool is_among(std::string_view word, std::string_view words) {
    for (std::size_t at = words.find(word); !word.empty() && at != std::string_view::npos;
         at = words.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) {
            return word.find(' ') == std::string_view::npos;
        }
    }
    return false;
}

std::optional<double> parse_metres(const std::string& text) {
    constexpr double foot = 0.3048;
    const std::size_t end = std::min(text.find_first_not_of("0123456789., "), text.size());
    const auto number = parse_decimal(text.substr(0, end));
    const std::string unit = text.substr(end);
    if (!number || unit.empty() || is_among(unit, "m metre metres meter meters")) {
        return number;
    }
    if (is_among(unit, "cm mm")) {
        return *number / (unit == "cm" ? 100 : 1000);
    }
    if (is_among(unit, "ft feet '")) {
        return *number * foot;
    }
    const auto inches =
        unit.starts_with('\'') && unit.ends_with('"') ? parse_number(unit.substr(1, unit.size() - 2)) : std::nullopt;
    return inches ? std::optional{(*number + *inches / 12) * foot} : std::nullopt;
}

std::string first_value(const osm::Tags& tags, std::initializer_list<const char*> keys,
                        const std::optional<std::string>& chosen_key) {
    std::string_view value = chosen_key ? tags[*chosen_key] : "";
    for (const char* key : keys) {
        value = value.empty() && !chosen_key ? tags[key] : value;
    }
    return lower_case(trim(value.substr(0, value.find(';'))));
}

bool is_set(const osm::Tags& tags, const char* key) {
    const std::string value = first_value(tags, {key});
    return !value.empty() && !is_among(value, "no n false f 0");
}

int layer_of(const osm::Tags& tags) {
    return static_cast<int>(within(parse_number(tags["layer"]), -9, 9).value_or(0));
}

const char* why_not_standing(const osm::Tags& tags) {
    const std::string type = first_value(tags, {"building"});
    if (is_among(type, "demolished razed destroyed collapsed removed proposed planned") || is_set(tags, "demolished") ||
        is_set(tags, "razed")) {
        return "it is gone, or not yet built";
    }
    const auto floors = parse_number(tags["building:levels"]);
    const bool has_no_floors = floors.value_or(0) < 1;
    const int signs = static_cast<int>(floors == 0.0) + static_cast<int>(layer_of(tags) < 0) +
                      static_cast<int>(is_set(tags, "building:levels:underground"));
    const bool has_only_cellars = has_no_floors && (signs >= 2 || floors.value_or(0) < 0);
    const bool is_car_park = has_no_floors && is_among(type, "yes parking garage garages");
    const bool is_underground = is_below_ground(tags, has_no_floors) || is_among(type, "underground basement cellar") ||
                                has_only_cellars || (is_car_park && tags["parking"] == "underground");
    return is_underground ? "it is underground" : nullptr;
}

std::optional<Material> parse_material(std::string_view text) {
    std::string word = lower_case(trim(text));
    std::ranges::replace(word, ' ', '_');
    if (is_among(word, "0 wood wooden timber timber_framing log bamboo")) {
        return Material::wood;
    }
    if (is_among(word, "1 steel steel_frame metal metal_plates tin glass")) {
        return Material::steel;
    }
    if (is_among(word, "2 rc reinforced_concrete concrete cement_block plaster") || is_among(word, masonry_words)) {
        return Material::reinforced_concrete;
    }
    return std::nullopt;
}

Survey::Outline describe_building(const std::string& source, const osm::Tags& tags, const TagRules& rules) {
    Survey::Outline outline{source};
    outline.name = name_in(tags);
    outline.floors = floors_of(tags, rules, first_value(tags, {"building", "type"}),
                               {Finding::Kind::building, source, outline.findings});
    return outline;
}

void guess_floors(std::vector<Survey::Outline>& outlines, const std::vector<osm::Tags>& tags, const TagRules& rules) {
    std::vector<std::string> types(tags.size());
    std::ranges::transform(tags, types.begin(),
                           [](const osm::Tags& own) { return first_value(own, {"building", "type"}); });
    const std::vector<int> of_neighbours = floors_of_neighbours(outlines, types);
    for (std::size_t i = 0; i < outlines.size(); ++i) {
        Survey::Outline& outline = outlines[i];
        if (outline.floors > 0) {
            continue;
        }
        const bool is_block = is_among(types[i], "apartments flats");
        outline.floors = of_neighbours[i] > 0 ? of_neighbours[i] : (is_block ? 4 : 2);
        const char* how = of_neighbours[i] > 0 ? "from like neighbours" : (is_block ? "from the use" : "by default");
        Guesses{Finding::Kind::building, outline.source, outline.findings}.add(
            "floors", how, given_floors(tags[i], rules), std::to_string(outline.floors));
    }
}

void classify_building(Survey::Outline& outline, const osm::Tags& tags, const TagRules& rules,
                       const std::optional<UseClues::Guess>& clue, bool is_dwarfed) {
    const Guesses guesses{Finding::Kind::building, outline.source, outline.findings};
    const double ground = std::abs(signed_area(outline.ring)) * outline.built_share;
    const auto stated = stated_use(tags, rules.use_field);
    const bool is_shed = (ground < smallest_home || is_dwarfed) && (!clue || clue->is_from_land);
    outline.use = stated.value_or(is_shed ? BuildingUse::none : (clue ? clue->use : BuildingUse::home));
    const std::string given_use = rules.use_field ? first_value(tags, {}, rules.use_field) : "";
    if (!stated || (rules.use_field && !parse_use(given_use))) {
        const char* how = stated               ? "from the tags"
                          : is_shed            ? "from the size"
                          : !clue              ? "by default"
                          : clue->is_from_land ? "from the land use"
                                               : "from the points of interest inside";
        guesses.add("use", how, given_use, std::string{to_string(outline.use)});
    }

    const std::string given = first_value(
        tags, {"building:structure", "building:material", "building_material", "building:m", "building_m", "material"},
        rules.material_field);
    const bool is_hall = is_among(first_value(tags, {"building", "type"}), "industrial warehouse hangar roof");
    const bool is_small = outline.floors <= 2 && ground <= largest_wooden_house;
    const auto material = parse_material(given);
    outline.material = material.value_or(rules.default_material.value_or(
        is_hall ? Material::steel : (is_small ? Material::wood : Material::reinforced_concrete)));
    outline.structure = masonry_structure(given, outline.floors);
    if (!material) {
        guesses.add("material", rules.default_material ? "by default" : "from the type and the size", given,
                    std::string{to_string(outline.material)});
    }
}

Survey::Street describe_street(const std::string& source, const osm::Tags& tags, const TagRules& rules) {
    Survey::Street street{source};
    const std::string road_class = class_of(tags);
    const auto lanes = within(parse_decimal(first_value(tags, {"lanes"})), 1, 20);
    street.lanes_each_way = std::clamp(static_cast<int>(lanes.value_or(2) / 2), 1, 3);

    const std::string given = first_value(tags, {"width", "est_width"}, rules.width_field);
    const auto exported = rules.width_field ? std::nullopt : parse_number(tags["width_mm"]);
    const auto width = within(exported ? *exported / 1000 : parse_metres(given), 0.3, 100);
    street.width = width ? std::max(*width, 1.0)
                         : (lanes ? *lanes * lane_metres : rules.default_width.value_or(usual_width(road_class)));
    if (!width) {
        const char* how =
            lanes ? "from the lanes" : (rules.default_width || road_class.empty() ? "by default" : "from the class");
        Guesses{Finding::Kind::road, source, street.findings}.add("width", how, given,
                                                                  fmt::format("{} m", street.width));
    }

    // A passage through a building is at street level, and a low layer alone leaves a way in the open.
    const int layer = layer_of(tags);
    const bool is_roofed_below = layer < 0 && (is_set(tags, "covered") || is_set(tags, "indoor"));
    const bool is_tunnel =
        (first_value(tags, {"tunnel"}) != "building_passage" && (is_set(tags, "tunnel") || is_roofed_below)) ||
        is_below_ground(tags, true);
    const int built_level = is_set(tags, "bridge") ? 1 : (is_tunnel ? -1 : 0);
    street.layer = layer != 0 ? layer : built_level;
    street.level = built_level < 0 ? std::min(layer, -1) : std::max(layer, built_level);
    street.name = name_in(tags);
    street.walkable = is_walkable(tags, road_class);
    street.takes_entrances = built_level == 0 && street.walkable && !is_among(road_class, "motorway motorway_link");
    return street;
}

std::optional<std::string> unwanted_class(const osm::Tags& tags, const TagRules& rules) {
    std::string road_class = class_of(tags);
    const bool unwanted =
        is_among(road_class,
                 "no proposed planned construction abandoned disused razed platform corridor elevator raceway "
                 "services rest_area bus_stop traffic_island ferry rail subway tram light_rail monorail funicular "
                 "narrow_gauge standard_gauge") ||
        std::ranges::count(rules.skipped_classes, road_class) > 0;
    return unwanted ? std::optional{std::move(road_class)} : std::nullopt;
}

}  // namespace scenario::gis
