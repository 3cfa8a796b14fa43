#pragma once

#include <scenario/crowd.hpp>
#include <scenario/diagnostic.hpp>
#include <scenario/evacuation/metrics.hpp>
#include <scenario/evacuation/queue_model.hpp>
#include <scenario/layout.hpp>
#include <scenario/town.hpp>

#include <cstddef>
#include <memory>
#include <vector>

// Walking a town's people to its shelters. evacuation::QueueModel does so as queues on the streets, like evacsim. The
// functions here do so as a crowd, like layoutgen and crowdsim. Both give an evacuation::Result.

namespace scenario {

namespace evacuation {
class CrowdModel;
}

/// Where people can go, and what is in their way.
struct Situation {
    std::vector<evacuation::Shelter> shelters;  ///< When empty, they are the scenario's refuges.
    quake::Damage damage;
    std::vector<PlaceId> closed;  ///< Roads that are closed by hand.
};

/// A town's streets as a layout, north up. The floor is the open roads at the width that is left of them, and the goal
/// `refuge` is the road within 3 m of each shelter's doors.
/// Throws Error if a closed ID is no road, if there is no shelter, or if no road is open.
[[nodiscard]] Layout street_layout(const Town& town, const Scenario& scenario, const Situation& situation,
                                   Reporter& reporter);

struct Evacuation {
    struct Walk {
        std::vector<Trip> trips;
        RunResult crowd;
        evacuation::Result result;
    };

    /// Runs a replication, counted from 0. Small children are carried, and a full shelter sends people on.
    [[nodiscard]] Walk walk(const RunOptions& options, std::size_t replication, Reporter& reporter) const;

    /// Of the first replication, one for each person. With run_crowd(), each walks alone to the nearest shelter.
    std::vector<Trip> trips;
    std::shared_ptr<const evacuation::CrowdModel> model;  ///< Not part of the promised interface.
};

/// Starts each person on their road or at their building's entrance, at a speed for their age and gender. The town and
/// the scenario must outlive the result. Throws Error unless the field is of street_layout() for the same situation.
[[nodiscard]] Evacuation plan_evacuation(const Town& town, const Scenario& scenario, const Field& field,
                                         const EvacuationOptions& options, const Situation& situation = {});

}  // namespace scenario
