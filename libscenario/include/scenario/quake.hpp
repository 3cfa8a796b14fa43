#pragma once

#include <scenario/quake/damage.hpp>
#include <scenario/quake/fragility.hpp>
#include <scenario/town/people.hpp>
#include <scenario/town/places.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// Shakes a town: which buildings fail, which roads their debris blocks, and who is hurt. quakesim(1) has the method.

namespace scenario::quake {

/// How far a wall falls, in metres for each floor. rcrs-server throws it 0.1 to 0.4 of a floor 7 m high.
struct DebrisReach {
    double least{0.7};
    double most{2.8};
};

class Debris;

/// Of the people whom a scenario stands for, those who are indoors.
struct Occupants {
    struct Occupant {
        std::uint32_t person{};
        std::uint32_t building{};
        std::uint32_t rank{};  ///< Among those of the same building.
    };

    Occupants(const Town& town, const Scenario& scenario);

    /// `person` must be one of them.
    [[nodiscard]] std::uint32_t building_of(std::uint32_t person) const;

    std::vector<Occupant> all;  ///< In the order of the people.
};

/// One shaking of a town. Each draw depends on the seed, the replication and a building's ID alone, and a person's on
/// their rank in the building too. So runs at other hours, or with other shaking, can be compared one by one.
class Quake {
public:
    /// `accelerations` has the peak ground acceleration at each building, in g. The town and the table that `types`
    /// point into must outlive it. With a `scatter`, those are medians: each replication multiplies them all by one
    /// factor, whose logarithm is normal with this standard deviation.
    Quake(const Town& town, const std::vector<const Fragility*>& types, const std::vector<double>& accelerations,
          DebrisReach reach, std::uint64_t seed, double scatter = 0);

    /// `replication` counts from 1.
    [[nodiscard]] Damage strike(std::uint32_t replication, const Occupants& occupants) const;
    /// The logarithm of the factor by which a replication shakes harder than the median.
    [[nodiscard]] double log_factor(std::uint32_t replication) const;

private:
    struct Site {
        const Fragility* type;
        double acceleration;
        std::array<double, 6> deviations;  ///< By BuildingState: ln(acceleration / median) / beta.
    };

    const Town& m_town;
    std::vector<Site> m_sites;
    std::shared_ptr<const Debris> m_debris;
    std::uint64_t m_seed;
    double m_scatter;
};

[[nodiscard]] std::vector<std::string> metric_names();
/// The figures of quakesim's report, in the order of their names.
[[nodiscard]] std::vector<std::optional<double>> metrics_of(const Damage& damage);

}  // namespace scenario::quake
