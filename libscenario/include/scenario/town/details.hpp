#pragma once

#include <scenario/diagnostic.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What buildings.csv and roads.csv say of a map's places, which the map's own files have no field for.

namespace scenario {

/// `none` is a roof or a shed, where nobody stays.
enum class BuildingUse : std::uint8_t { home, work, shop, school, hospital, hotel, none };

/// In the order of BuildingUse.
inline constexpr std::array<std::string_view, 7> building_use_names{"home",     "work",  "shop", "school",
                                                                    "hospital", "hotel", "none"};

[[nodiscard]] constexpr std::string_view to_string(BuildingUse use) {
    return building_use_names.at(static_cast<std::size_t>(use));
}

namespace quake {

/// Hazus's levels of seismic design.
enum class DesignCode : std::uint8_t { pre, low, moderate, high };
inline constexpr std::array<std::string_view, 4> design_code_names{"pre", "low", "moderate", "high"};

}  // namespace quake

struct BuildingDetails {
    std::int32_t id{};
    std::string source;  ///< Its ID in the data that the map was made from, such as `way/123`.
    std::string name;
    BuildingUse use{};
    std::string structure;  ///< A Hazus type in capitals, such as `URML`, or empty.
    std::uint32_t line{};   ///< In the file that it was read from, or 0.
    double residents{};
    std::string district;  ///< Empty if it lies in none.
    std::optional<quake::DesignCode> code;
    std::optional<double> vs30;    ///< The mean speed of shear waves in the top 30 m of its ground, in m/s.
    std::uint32_t changed_line{};  ///< In the table of changes, if that gives its structure or its Vs30.
};

struct RoadDetails {
    std::int32_t id{};
    std::string source;
    std::string name;
    int level{};  ///< Below 0 in a tunnel, above 0 on a bridge.
    bool walkable{true};
    double residents{};           ///< Those who live along it, and have no home on the map.
    std::string district;         ///< Empty if it lies in none.
    std::optional<double> width;  ///< In metres, in place of the map's own.
};

/// Each list is empty if the map lacks that file, and otherwise has an entry for each place, in the Town's order.
struct PlaceDetails {
    std::vector<BuildingDetails> buildings;
    std::vector<RoadDetails> roads;
    bool has_uses{};             ///< Whether buildings.csv gives any use. If not, every `use` is `home`.
    std::string buildings_file;  ///< For messages and reports; empty if there is none.
    std::string roads_file;
    std::string building_changes_file;
    bool has_text_ids{};  ///< Whether users know each building by its `source`, as in a table of points.

    /// Each takes a position in the Town's list, and gives the usual value where the file is missing.
    [[nodiscard]] BuildingUse use(std::size_t building) const {
        return has_uses ? buildings[building].use : BuildingUse::home;
    }
    [[nodiscard]] std::string_view structure(std::size_t building) const {
        return buildings.empty() ? std::string_view{} : buildings[building].structure;
    }
    [[nodiscard]] std::optional<quake::DesignCode> code(std::size_t building) const {
        return buildings.empty() ? std::nullopt : buildings[building].code;
    }
    [[nodiscard]] std::optional<double> vs30(std::size_t building) const {
        return buildings.empty() ? std::nullopt : buildings[building].vs30;
    }
    [[nodiscard]] std::optional<double> width(std::size_t road) const {
        return roads.empty() ? std::nullopt : roads[road].width;
    }
    [[nodiscard]] std::string_view building_name(std::size_t building) const {
        return buildings.empty() ? std::string_view{} : buildings[building].name;
    }
    [[nodiscard]] std::string_view road_name(std::size_t road) const {
        return roads.empty() ? std::string_view{} : roads[road].name;
    }
    [[nodiscard]] bool is_walkable(std::size_t road) const { return roads.empty() || roads[road].walkable; }
    [[nodiscard]] int level(std::size_t road) const { return roads.empty() ? 0 : roads[road].level; }
    [[nodiscard]] double building_residents(std::size_t building) const {
        return buildings.empty() ? 0 : buildings[building].residents;
    }
    [[nodiscard]] double road_residents(std::size_t road) const { return roads.empty() ? 0 : roads[road].residents; }
    [[nodiscard]] std::string_view building_district(std::size_t building) const {
        return buildings.empty() ? std::string_view{} : buildings[building].district;
    }
    [[nodiscard]] std::string_view road_district(std::size_t road) const {
        return roads.empty() ? std::string_view{} : roads[road].district;
    }

    /// Where a building's structure or Vs30 was given, for a message.
    [[nodiscard]] Location row_of(std::size_t building) const;
    /// Of all buildings and roads together. It is 0 if the tables give none.
    [[nodiscard]] double residents() const;
    /// The names of all districts, sorted, each once.
    [[nodiscard]] std::vector<std::string> districts() const;
};

}  // namespace scenario
