#pragma once

#include <scenario/quake.hpp>
#include <scenario/town/places.hpp>

#include <cstdint>
#include <vector>

namespace scenario::quake {

/// Which walls can fall on which roads. A destroyed building throws each wall straight out.
class Debris {
public:
    /// One building's walls on one side of a road.
    struct Frontage {
        std::uint32_t building{};
        bool on_left{};
        float gap{};   ///< Metres from the road's edge. It is minus the road's width if the building stands over it.
        float from{};  ///< Metres along the road.
        float to{};
    };

    Debris(const Town& town, DebrisReach reach);

    [[nodiscard]] DebrisReach reach() const { return m_reach; }
    /// In metres.
    [[nodiscard]] static double throw_of(const Town::Building& building, double metres_per_floor);

    /// `throws` has the metres for each building, which are 0 if it stands.
    [[nodiscard]] std::vector<Damage::Road> harmed_roads(const std::vector<float>& throws) const;

private:
    DebrisReach m_reach;
    std::vector<float> m_widths;
    std::vector<Frontage> m_frontages;     ///< Road by road.
    std::vector<std::size_t> m_starts{0};  ///< Of each road's frontages.
};

}  // namespace scenario::quake
