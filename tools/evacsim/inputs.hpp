#pragma once

#include <scenario/evacuation/queue_model.hpp>

#include <cstddef>
#include <vector>

#include "libscenario/town/map/districts.hpp"
#include "tools/evacsim/options.hpp"

namespace scenario::evacsim {

/// Everything that a run reads.
struct Inputs : cli::TownInput {
    explicit Inputs(const Options& options);
    Inputs(const Inputs&) = delete;
    Inputs& operator=(const Inputs&) = delete;

    /// A single quake serves every replication.
    [[nodiscard]] const quake::Damage& quake(std::size_t replication) const {
        return quakes[quakes.size() == 1 ? 0 : replication];
    }
    [[nodiscard]] evacuation::QueueModel model(std::size_t replication) const {
        return {streets, quake(replication), people, replication};
    }

    EvacuationOptions people;
    std::vector<evacuation::Shelter> compared;  ///< Empty without a comparison.
    evacuation::Streets streets;
    const evacuation::Setting& setting = streets.setting();
    Districts districts{town};
    std::size_t replications{};
};

}  // namespace scenario::evacsim
