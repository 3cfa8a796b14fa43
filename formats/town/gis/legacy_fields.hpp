#pragma once

#include <scenario/town.hpp>

#include <array>
#include <cstdint>

// The whole-number fields of an exported legacy map. A Shapefile allows names of ten letters.

namespace scenario::gis {

template <typename Record>
struct IntegerField {
    const char* name;
    std::int32_t Record::* member;
};

inline constexpr std::array<IntegerField<LegacyMap::Node>, 2> node_fields{{
    {"id", &LegacyMap::Node::id},
    {"signal", &LegacyMap::Node::signal},
}};

inline constexpr std::array<IntegerField<LegacyMap::Road>, 16> road_fields{{
    {"id", &LegacyMap::Road::id},
    {"head", &LegacyMap::Road::head},
    {"tail", &LegacyMap::Road::tail},
    {"length_mm", &LegacyMap::Road::length},
    {"width_mm", &LegacyMap::Road::width},
    {"lanes_head", &LegacyMap::Road::lanes_to_head},
    {"lanes_tail", &LegacyMap::Road::lanes_to_tail},
    {"kind", &LegacyMap::Road::kind},
    {"cars_head", &LegacyMap::Road::cars_to_head},
    {"cars_tail", &LegacyMap::Road::cars_to_tail},
    {"human_head", &LegacyMap::Road::humans_to_head},
    {"human_tail", &LegacyMap::Road::humans_to_tail},
    {"block", &LegacyMap::Road::block},
    {"repair", &LegacyMap::Road::repair_cost},
    {"median", &LegacyMap::Road::median_strip},
    {"walkway_mm", &LegacyMap::Road::width_for_walkers},
}};

inline constexpr std::array<IntegerField<LegacyMap::Building>, 9> building_fields{{
    {"id", &LegacyMap::Building::id},
    {"floors", &LegacyMap::Building::floors},
    {"ground_dm2", &LegacyMap::Building::ground_area},
    {"total_dm2", &LegacyMap::Building::total_area},
    {"attributes", &LegacyMap::Building::attributes},
    {"ignition", &LegacyMap::Building::ignition},
    {"fieryness", &LegacyMap::Building::fieryness},
    {"brokenness", &LegacyMap::Building::brokenness},
    {"shape_id", &LegacyMap::Building::shape_id},
}};

}  // namespace scenario::gis
