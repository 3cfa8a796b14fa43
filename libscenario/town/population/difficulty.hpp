#pragma once

#include <scenario/town.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

// How many people the first earthquake of rcrs-server buries, on average.

namespace scenario::population {

/// What the server's config says of that earthquake.
struct ServerQuake {
    /// A damaged building's brokenness is drawn from a normal distribution, cut to a whole number from 0 to 100.
    struct Brokenness {
        double mean{};
        double deviation{};
    };

    struct BuildingCode {
        std::array<double, 4> damage_shares{};  ///< Destroyed, severe, moderate and slight.
        std::array<double, 3> burial_rates{};   ///< At a brokenness of 1-25, 26-50 and 51-100.
    };

    std::string folder;
    std::array<Brokenness, 4> brokenness;  ///< In the order of `damage_shares`.
    std::array<BuildingCode, 3> codes;     ///< By Material.
    int largest_code{2};                   ///< A building with a larger one gets this.
    /// The share of each material, if the server draws them at random.
    std::optional<std::array<double, 3>> drawn_codes;
};

struct Difficulty {
    /// Those of a refuge that states none.
    static constexpr int server_beds = 1000;

    double buried_civilians{};
    double buried_rescuers{};
    std::size_t rescuers{};
    std::int64_t beds{};
};

[[nodiscard]] Difficulty difficulty_of(const Town& town, const Scenario& scenario, const ServerQuake& quake);

}  // namespace scenario::population
