#pragma once

#include <scenario/town.hpp>

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/town/gis/osm/osm.hpp"
#include "formats/town/gis/uses.hpp"
#include "libscenario/town/conversion/survey.hpp"

// What a feature's tags or fields say about it, and what is assumed where they are silent.

namespace scenario::gis {

using conversion::Finding;
using conversion::Survey;

struct TagRules {
    /// Fields to read in place of the usual ones.
    std::optional<std::string> floors_field;
    std::optional<std::string> material_field;
    std::optional<std::string> width_field;
    std::optional<std::string> use_field;
    std::optional<int> default_floors;         ///< Absent to judge by like neighbours.
    std::optional<Material> default_material;  ///< Absent to judge by use and size.
    std::optional<double> default_width;       ///< In metres. Absent to judge by class.
    std::vector<std::string> skipped_classes;
};

/// Whether the word is one of those in a list with blanks between them.
[[nodiscard]] bool is_among(std::string_view word, std::string_view words);

/// Takes `7`, `7,5 m`, `90 cm`, `20 ft` and `6'8"`.
[[nodiscard]] std::optional<double> parse_metres(const std::string& text);

/// The first of the keys that has a value, in lower case. Of a list such as `3;4` it gives the first item.
[[nodiscard]] std::string first_value(const osm::Tags& tags, std::initializer_list<const char*> keys,
                                      const std::optional<std::string>& chosen_key = {});

/// Whether the tag has a value that does not mean "no".
[[nodiscard]] bool is_set(const osm::Tags& tags, const char* key);

/// OpenStreetMap's `layer`: which of two things that overlap is above the other.
[[nodiscard]] int layer_of(const osm::Tags& tags);

/// Why the tags say that no building stands here, or null.
[[nodiscard]] const char* why_not_standing(const osm::Tags& tags);

/// With its name and floors, but no ring. The floors are 0 if they are left to guess_floors().
[[nodiscard]] Survey::Outline describe_building(const std::string& source, const osm::Tags& tags,
                                                const TagRules& rules);

/// Gives floors to the outlines that have none. They are in metres, and `tags` has an entry for each.
void guess_floors(std::vector<Survey::Outline>& outlines, const std::vector<osm::Tags>& tags, const TagRules& rules);

/// Sets the use, material and structure of an outline that is in metres. See dwarfed_by_neighbours().
void classify_building(Survey::Outline& outline, const osm::Tags& tags, const TagRules& rules,
                       const std::optional<UseClues::Guess>& clue, bool is_dwarfed);

/// All but its points.
[[nodiscard]] Survey::Street describe_street(const std::string& source, const osm::Tags& tags, const TagRules& rules);

/// The road's class, if it is one that nobody travels on or that the user leaves out.
[[nodiscard]] std::optional<std::string> unwanted_class(const osm::Tags& tags, const TagRules& rules);

/// Takes RoboCupRescue's names and codes, and OpenStreetMap's words.
[[nodiscard]] std::optional<Material> parse_material(std::string_view text);

}  // namespace scenario::gis
