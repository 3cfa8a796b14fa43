#pragma once

#include <scenario/town.hpp>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libscenario/conversion/survey.hpp"

// What a feature's tags or fields say about it, and what is assumed where they are silent.

namespace scenario {

using conversion::Finding;
using conversion::Survey;

struct TagRules {
    /// Fields to read in place of the usual ones.
    std::optional<std::string> floors_field;
    std::optional<std::string> material_field;
    std::optional<std::string> width_field;
    int default_floors{2};
    std::optional<Material> default_material;  ///< Absent to judge by use and height.
    std::optional<double> default_width;       ///< In metres. Absent to judge by class.
    std::vector<std::string> skipped_classes;
};

/// The value of a tag or a field, or nothing.
using Tags = std::function<std::string(const std::string& key)>;

/// All but its ring.
[[nodiscard]] Survey::Outline describe_building(const std::string& source, const Tags& tags, const TagRules& rules);

/// All but its points.
[[nodiscard]] Survey::Street describe_street(const std::string& source, const Tags& tags, const TagRules& rules);

/// The road's class, if it is one that nobody travels on or that the user leaves out.
[[nodiscard]] std::optional<std::string> unwanted_class(const Tags& tags, const TagRules& rules);

/// Takes RoboCupRescue's names and codes, and OpenStreetMap's words.
[[nodiscard]] std::optional<Material> parse_material(std::string_view text);

}  // namespace scenario
