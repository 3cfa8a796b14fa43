#pragma once

#include <scenario/crowd.hpp>
#include <scenario/evacuation.hpp>
#include <scenario/field.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

#include "formats/io/text/json.hpp"
#include "formats/pedestrian/crowd/agents.hpp"
#include "formats/pedestrian/crowd/tracks.hpp"
#include "libscenario/base/study/digest.hpp"
#include "tools/common/town_options/town_options.hpp"

namespace scenario::crowdsim {

/// What one replication gave.
struct Walked {
    std::shared_ptr<const std::vector<Trip>> trips;
    RunResult result;
    Json evacuation;  ///< That key of the report, or null.
};

/// The people of a run, wherever they came from.
struct Participants {
    crowd::AgentNames names;
    /// Replications count from 0. Any thread may call it.
    std::function<Walked(const RunOptions&, std::size_t replication, Reporter&)> walk;
    /// Adds whatever makes these people differ from others.
    std::function<void(study::Digest&)> describe;
    /// For a town only. Call it before a single walk, if at all.
    std::function<crowd::TownFrames()> watch;
};

/// The field must outlive the result of both.
[[nodiscard]] Participants from_table(crowd::Agents agents, const Field& field);
[[nodiscard]] Participants from_town(cli::TownInput input, const Field& field, const EvacuationOptions& options);

}  // namespace scenario::crowdsim
