#include "formats/town/gis/uses.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/town/gis/tags.hpp"
#include "libscenario/town/conversion/box_index.hpp"

namespace scenario::gis {
namespace {

/// Words for each use, in the order of BuildingUse.
using UseWords = std::array<std::string_view, building_use_names.size()>;

constexpr UseWords building_words{
    "home house houses detached semidetached_house terrace apartments apartment flats residential dwelling dormitory "
    "bungalow cabin farm static_caravan houseboat barracks nursing_home care_home retirement_home",
    "work office offices commercial industrial warehouse factory manufacture public civic government university "
    "college church chapel cathedral mosque temple synagogue shrine religious fire_station train_station "
    "transportation museum sports_hall sports_centre stadium hangar clinic",
    "shop retail supermarket kiosk mall store restaurant",
    "school kindergarten",
    "hospital",
    "hotel hostel motel guest_house",
    "none roof shed hut garage garages carport parking barn stable cowshed farm_auxiliary greenhouse glasshouse silo "
    "storage_tank service utility transformer_tower water_tower tower toilets bunker bridge container ruins "
    "construction entrance outbuilding boathouse grandstand allotment_house pavilion gazebo sty slurry_tank digester "
    "beach_hut tent canopy shelter guardhouse gatehouse"};

/// The values of `amenity`, `tourism` and `leisure` that tell of a building. A bench or a cash machine does not.
constexpr UseWords amenity_words{
    "apartment",
    "townhall courthouse embassy police fire_station post_office bank library university college research_institute "
    "clinic doctors dentist place_of_worship community_centre social_facility coworking_space conference_centre "
    "arts_centre theatre cinema museum gallery sports_centre fitness_centre ferry_terminal",
    "restaurant cafe fast_food food_court bar pub nightclub pharmacy marketplace fuel",
    "school kindergarten childcare",
    "hospital",
    "hotel hostel motel guest_house",
    ""};

constexpr UseWords land_words{"residential",
                              "commercial industrial institutional civic_admin military railway port",
                              "retail",
                              "education",
                              "",
                              "",
                              "garages"};

std::optional<BuildingUse> use_in(const UseWords& words, std::string_view word) {
    const auto* found = std::ranges::find_if(words, [&](std::string_view list) { return is_among(word, list); });
    return found != words.end() ? std::optional{static_cast<BuildingUse>(found - words.begin())} : std::nullopt;
}

bool is_care_home(const osm::Tags& tags) {
    constexpr std::string_view kinds =
        "nursing_home care_home retirement_home assisted_living group_home residential_home orphanage hospice";
    const std::string facility = first_value(tags, {"social_facility"});
    const bool is_for_the_old = tags["amenity"] == "social_facility" && tags["social_facility:for"] == "senior";
    return is_among(facility, kinds) || facility == "shelter" || (facility.empty() && is_for_the_old) ||
           is_among(first_value(tags, {"amenity"}), kinds) || is_among(first_value(tags, {"healthcare"}), kinds);
}

/// What goes on at a place, by its tags other than `building`.
std::optional<BuildingUse> activity_of(const osm::Tags& tags) {
    if (is_care_home(tags)) {
        return BuildingUse::home;
    }
    for (const char* key : {"amenity", "healthcare", "tourism", "leisure"}) {
        if (const auto use = use_in(amenity_words, first_value(tags, {key}))) {
            return use;
        }
    }
    if (is_set(tags, "shop")) {
        return BuildingUse::shop;
    }
    return is_set(tags, "office") || is_set(tags, "craft") ? std::optional{BuildingUse::work} : std::nullopt;
}

/// Such a use fills a building, whereas a shop or an office may be one room in it.
bool is_institution(std::optional<BuildingUse> use) {
    return use == BuildingUse::school || use == BuildingUse::hospital || use == BuildingUse::hotel;
}

bool lies_within(Point point, const Polygon& outline, const std::vector<Polygon>& holes) {
    return contains(outline, point) &&
           std::ranges::none_of(holes, [&](const Polygon& hole) { return contains(hole, point); });
}

}  // namespace

std::optional<BuildingUse> parse_use(std::string_view word) {
    const auto use = use_in(building_words, word);
    return use ? use : use_in(amenity_words, word);
}

std::optional<BuildingUse> stated_use(const osm::Tags& tags, const std::optional<std::string>& field) {
    if (const auto use = parse_use(first_value(tags, {"use", "building:use"}, field))) {
        return use;
    }
    if (is_set(tags, "ruins") || is_set(tags, "abandoned")) {
        return BuildingUse::none;
    }
    const auto activity = activity_of(tags);
    const auto built_for = parse_use(first_value(tags, {"building", "type"}));
    if (!built_for && !activity &&
        is_among(tags["amenity"], "parking parking_entrance bicycle_parking shelter toilets")) {
        return BuildingUse::none;
    }
    return built_for && !is_institution(activity) && !is_care_home(tags) ? built_for : activity;
}

bool UseClues::is_clue(const osm::Tags& tags) {
    return activity_of(tags) || use_in(land_words, first_value(tags, {"landuse"}));
}

void UseClues::add(const osm::Feature& feature) {
    const auto activity = activity_of(feature.tags);
    const auto land = activity ? activity : use_in(land_words, first_value(feature.tags, {"landuse"}));
    for (std::size_t i = 0; activity && i < feature.points.size(); ++i) {
        m_points.emplace_back(feature.points[i], *activity);
    }
    for (std::size_t i = 0; land && i < feature.areas.size(); ++i) {
        m_land.emplace_back(feature.areas[i], *land);
    }
}

std::vector<std::optional<UseClues::Guess>> UseClues::guesses(
    const std::vector<conversion::Survey::Outline>& outlines) const {
    std::vector<Box> boxes(m_points.size());
    std::ranges::transform(m_points, boxes.begin(), [](const auto& clue) { return Box{clue.first, clue.first}; });
    const conversion::BoxIndex points{boxes};
    boxes.resize(m_land.size());
    std::ranges::transform(m_land, boxes.begin(), [](const auto& clue) { return bounding_box(clue.first.outline); });
    const conversion::BoxIndex land{boxes};

    std::vector<std::optional<Guess>> result;
    result.reserve(outlines.size());
    for (const auto& outline : outlines) {
        // One hospital outweighs any number of shops.
        std::array<double, building_use_names.size()> votes{};
        points.each(bounding_box(outline.ring), [&](std::size_t i) {
            if (const auto& [point, use] = m_points[i]; lies_within(point, outline.ring, outline.courtyards)) {
                votes.at(static_cast<std::size_t>(use)) +=
                    use == BuildingUse::hospital ? 1e12 : (is_institution(use) ? 1e6 : 1);
            }
        });
        // A few shops fill the ground floor of a tall block, and do not say what is above.
        if (double& shops = votes.at(static_cast<std::size_t>(BuildingUse::shop));
            outline.floors > 3 && shops < 2 * outline.floors) {
            shops = 0;
        }
        const auto* most = std::ranges::max_element(votes);
        const auto inside = *most > 0 ? std::optional{static_cast<BuildingUse>(most - votes.begin())} : std::nullopt;

        std::optional<std::pair<double, BuildingUse>> smallest;
        const Point middle = centroid(outline.ring);
        land.each({middle, middle}, [&](std::size_t i) {
            if (const auto& [area, use] = m_land[i]; lies_within(middle, area.outline, area.holes)) {
                const std::pair candidate{std::abs(signed_area(area.outline)), use};
                smallest = std::min(smallest.value_or(candidate), candidate);
            }
        });
        const auto around = smallest ? std::optional{smallest->second} : std::nullopt;

        // A cafe in a hospital's grounds, or shops under a block of flats, do not say what the building is for.
        const bool is_minor = is_institution(around) || (around == BuildingUse::home && outline.floors > 3);
        if (inside && (is_institution(inside) || !is_minor)) {
            result.emplace_back(Guess{*inside, false});
        } else {
            result.push_back(around ? std::optional{Guess{*around, true}} : std::nullopt);
        }
    }
    return result;
}

}  // namespace scenario::gis
