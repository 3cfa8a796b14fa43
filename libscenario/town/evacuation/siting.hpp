#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "libscenario/town/evacuation/queue_model.hpp"

namespace scenario::evacuation {

struct SiteSearch {
    std::size_t sites{1};
    std::optional<std::uint32_t> capacity;  ///< Of each.
    std::vector<bool> eligible;             ///< For each building.
    std::size_t replications{1};
    std::function<QueueModel(std::size_t replication)> model;
};

struct Site {
    Shelter shelter;
    std::size_t candidates{};  ///< How many buildings it could have been...
    std::size_t simulated{};   ///< ...and how many of those were tried by simulation.
};

/// New shelters, one after another. Each is the building with which most people are safe, and then with which their
/// mean time is least. In a small town every building is simulated, and in a large one those that promise most.
/// It stops early when no building helps.
[[nodiscard]] std::vector<Site> suggest_sites(std::vector<Shelter> shelters, const SiteSearch& search,
                                              Reporter& reporter);

}  // namespace scenario::evacuation
