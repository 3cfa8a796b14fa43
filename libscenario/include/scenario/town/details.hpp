#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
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

struct BuildingDetails {
    std::int32_t id{};
    std::string source;  ///< Its ID in the data that the map was made from, such as `way/123`.
    std::string name;
    BuildingUse use{};
    std::string structure;  ///< A Hazus type in capitals, such as `URML`, or empty.
    std::uint32_t line{};   ///< In the file that it was read from, or 0.
    double residents{};
    std::string district;  ///< Empty if it lies in none.
};

struct RoadDetails {
    std::int32_t id{};
    std::string source;
    std::string name;
    int level{};  ///< Below 0 in a tunnel, above 0 on a bridge.
    bool walkable{true};
    double residents{};    ///< Those who live along it, and have no home on the map.
    std::string district;  ///< Empty if it lies in none.
};

/// Each list is empty if the map lacks that file, and otherwise has an entry for each place, in the Town's order.
struct PlaceDetails {
    std::vector<BuildingDetails> buildings;
    std::vector<RoadDetails> roads;
    bool has_uses{};             ///< Whether buildings.csv gives any use. If not, every `use` is `home`.
    std::string buildings_file;  ///< For messages and reports; empty if there is none.
    std::string roads_file;

    /// Each takes a position in the Town's list, and gives the usual value where the file is missing.
    [[nodiscard]] BuildingUse use(std::size_t building) const {
        return has_uses ? buildings[building].use : BuildingUse::home;
    }
    [[nodiscard]] std::string_view structure(std::size_t building) const {
        return buildings.empty() ? std::string_view{} : buildings[building].structure;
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

    /// Of all buildings and roads together. It is 0 if the tables give none.
    [[nodiscard]] double residents() const;
    /// The names of all districts, sorted, each once.
    [[nodiscard]] std::vector<std::string> districts() const;
};

}  // namespace scenario
