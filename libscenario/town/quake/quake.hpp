#pragma once

#include <scenario/town/people.hpp>
#include <scenario/town/places.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "libscenario/base/study/study.hpp"
#include "libscenario/town/quake/damage.hpp"
#include "libscenario/town/quake/debris.hpp"
#include "libscenario/town/quake/fragility.hpp"

namespace scenario::quake {

/// Of the people whom a scenario stands for, those who are indoors.
struct Occupants {
    struct Occupant {
        std::uint32_t person{};
        std::uint32_t building{};
        std::uint32_t rank{};  ///< Among those of the same building.
    };

    Occupants(const Town& town, const Scenario& scenario);

    std::vector<Occupant> all;
};

/// One shaking of a town. Each draw depends on the seed, the replication and a building's ID alone, and a person's on
/// their rank in the building too. So runs at other hours, or with other shaking, can be compared one by one.
class Quake {
public:
    /// `accelerations` has the peak ground acceleration at each building, in g. The town and the table that `types`
    /// point into must outlive it.
    Quake(const Town& town, const PlaceDetails& details, std::vector<const Fragility*> types,
          const std::vector<double>& accelerations, DebrisReach reach, std::uint64_t seed);

    /// `replication` counts from 1.
    [[nodiscard]] Damage strike(std::uint32_t replication, const Occupants& occupants) const;

private:
    const Town& m_town;
    std::vector<const Fragility*> m_types;
    std::vector<std::array<double, 6>> m_chances;
    Debris m_debris;
    std::uint64_t m_seed;
};

[[nodiscard]] std::vector<std::string> metric_names();
/// In the order of their names.
[[nodiscard]] study::Figures metrics_of(const Damage& damage);

}  // namespace scenario::quake
