#pragma once

#include <scenario/town/places.hpp>

#include <cstdint>
#include <vector>

#include "libscenario/town/map/place_details.hpp"
#include "libscenario/town/quake/damage.hpp"

namespace scenario::damage {

/// Which walls can fall on which roads. A destroyed building throws each wall straight out, by a share of its height.
class Debris {
public:
    static constexpr double metres_per_floor = 3;
    static constexpr double least_throw = 0.1;  ///< Shares of the height.
    static constexpr double most_throw = 0.4;

    /// One building's walls on one side of a road.
    struct Frontage {
        std::uint32_t building{};
        bool on_left{};
        float gap{};   ///< Metres from the road's edge. It is minus the road's width if the building stands over it.
        float from{};  ///< Metres along the road.
        float to{};
    };

    Debris(const Town& town, const PlaceDetails& details);

    /// In metres, for a `share` of the building's height.
    [[nodiscard]] static double throw_of(const Town::Building& building, double share);

    /// `throws` has the metres for each building, which are 0 if it stands.
    [[nodiscard]] std::vector<Damage::Road> harmed_roads(const std::vector<float>& throws) const;

private:
    std::vector<float> m_widths;
    std::vector<Frontage> m_frontages;     ///< Road by road.
    std::vector<std::size_t> m_starts{0};  ///< Of each road's frontages.
};

}  // namespace scenario::damage
