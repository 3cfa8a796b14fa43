#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/town/gis/osm/osm.hpp"
#include "libscenario/town/conversion/survey.hpp"

// What a building is for.

namespace scenario::gis {

/// Takes our own words and OpenStreetMap's, in lower case.
[[nodiscard]] std::optional<BuildingUse> parse_use(std::string_view word);

/// By the field that the user names, or else by the building's own tags. Absent if these do not tell.
[[nodiscard]] std::optional<BuildingUse> stated_use(const osm::Tags& tags, const std::optional<std::string>& field);

/// The points of interest and the land use of a place, for buildings that state no use.
class UseClues {
public:
    struct Guess {
        BuildingUse use{};
        bool is_from_land{};  ///< Otherwise it is from the points inside.
    };

    [[nodiscard]] static bool is_clue(const osm::Tags& tags);

    /// Keeps the feature if it is a clue.
    void add(const osm::Feature& feature);

    /// For each outline, in the same coordinates as the clues. Absent where no clue applies.
    [[nodiscard]] std::vector<std::optional<Guess>> guesses(
        const std::vector<conversion::Survey::Outline>& outlines) const;

private:
    std::vector<std::pair<Point, BuildingUse>> m_points;
    std::vector<std::pair<osm::Area, BuildingUse>> m_land;
};

}  // namespace scenario::gis
