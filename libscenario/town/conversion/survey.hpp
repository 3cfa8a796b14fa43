#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/town.hpp>
#include <scenario/town/places.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// From the lines and outlines of a real place to a legacy map.

namespace scenario::conversion {

/// What was done with a feature of the source, and why.
struct Finding {
    enum class Kind { building, road };
    enum class Action { kept, dropped, repaired, guessed };

    Kind kind{};
    std::string source;  ///< Names the feature, such as `way/123`.
    Action action{};
    std::string reason;           ///< One of a few fixed phrases, by which findings can be counted.
    std::string detail;           ///< Such as the value guessed.
    std::optional<PlaceId> id{};  ///< In the map.
};

/// Streets and buildings as a GIS has them, in metres east and north.
struct Survey {
    struct Street {
        std::string source;
        std::vector<Point> points;
        double width{};
        int lanes_each_way{1};
        int layer{};  ///< What lies over what: streets that cross meet only on one layer.
        int level{};  ///< Above 0 on a bridge, and below 0 only under the ground.
        bool takes_entrances{true};
        std::vector<Finding> findings;  ///< They count if the street is kept.
        std::string name;
        bool walkable{true};
        /// OpenStreetMap's ID of each point, or 0, or empty. Two nodes at one place do not join two layers.
        std::vector<std::int64_t> nodes;
    };

    /// An area that people cross in any direction.
    struct Square {
        Street street;  ///< Its points are the outline.
        std::vector<Polygon> holes;
    };

    struct Outline {
        std::string source;
        Polygon ring;
        std::vector<Polygon> courtyards;
        int floors{1};
        Material material{};
        double built_share{1};  ///< Of the area within the ring: what courtyards leave.
        std::vector<Finding> findings;
        std::string name;
        BuildingUse use{};
        std::string structure;
    };

    std::vector<Street> streets;
    std::vector<Outline> outlines;
    std::vector<Square> squares;
};

struct SurveyedMap {
    LegacyMap map;
    Point origin;  ///< Where the map's 0,0 lies in the survey.
    std::vector<Finding> findings;
    PlaceDetails details;
};

/// A map that the Java kernel accepts: the largest connected part of the streets, and every building that an
/// entrance can reach from it. A building's ID is its place among the outlines, from 1, so no street can change it.
/// Throws Error if that leaves no road or none of the outlines, or the place is too large.
[[nodiscard]] SurveyedMap build_map(Survey survey, Reporter& reporter);

}  // namespace scenario::conversion
