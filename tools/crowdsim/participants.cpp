#include "tools/crowdsim/participants.hpp"

#include <memory>
#include <optional>
#include <utility>

#include "formats/town/evacuation/report.hpp"
#include "formats/town/evacuation/town_frames.hpp"
#include "libscenario/town/evacuation/evacuees.hpp"

namespace scenario::crowdsim {
namespace {

void describe_trips(study::Digest& digest, const std::vector<Trip>& trips) {
    for (const Trip& trip : trips) {
        digest.add(trip.position.x, trip.position.y, trip.start, trip.walker.goal, trip.walker.speed,
                   trip.walker.radius, trip.stays, trip.choice);
    }
}

std::vector<Trip> with_new_speeds(const crowd::Agents& agents, std::uint64_t seed) {
    std::vector<Trip> trips = agents.trips;
    const Random speeds{seed, "free speed"};
    for (std::size_t row = 0; row < trips.size(); ++row) {
        if (agents.has_drawn_speed[row]) {
            trips[row].walker.speed = draw_free_speed(speeds.fork(row));
        }
    }
    return trips;
}

struct TownRun {
    TownRun(cli::TownInput given, const Field& field, const EvacuationOptions& options)
        : input{std::move(given)},
          setting{input.town, input.scenario, input.details},
          evacuees{setting, input.damage, input.shelters, field, options} {}

    cli::TownInput input;
    evacuation::Setting setting;
    evacuation::Evacuees evacuees;
    std::optional<evacuation::Evacuees::Result> watched;
};

}  // namespace

Participants from_table(crowd::Agents agents, const Field& field) {
    Participants people;
    people.names = std::move(agents.names);
    const auto table = std::make_shared<const crowd::Agents>(std::move(agents));
    people.walk = [table, &field](RunOptions options, std::size_t replication, Reporter& reporter) {
        Walked walked;
        walked.trips = replication == 0 ? std::shared_ptr<const std::vector<Trip>>{table, &table->trips}
                                        : std::make_shared<std::vector<Trip>>(with_new_speeds(*table, options.seed));
        options.choices = table->choices;
        walked.result = run_crowd(field, *walked.trips, options, reporter);
        return walked;
    };
    people.describe = [table](study::Digest& digest) {
        describe_trips(digest, table->trips);
        digest.add(table->choices);
    };
    return people;
}

Participants from_town(cli::TownInput input, const Field& field, const EvacuationOptions& options) {
    const auto town = std::make_shared<TownRun>(std::move(input), field, options);
    Participants people;
    people.walk = [town](const RunOptions& run_options, std::size_t replication, Reporter& reporter) {
        evacuation::Evacuees::Result own;
        auto& result = town->watched ? *town->watched : own;
        town->evacuees.run(run_options, replication, reporter, result);
        Walked walked;
        walked.evacuation = evacuation_report(town->evacuees, result);
        walked.trips = std::make_shared<std::vector<Trip>>(result.trips);
        walked.result = std::move(result.run);
        return walked;
    };
    people.watch = [town] {
        town->watched.emplace();
        crowd::TownFrames frames;
        frames.town = evacuation::frame_town(town->evacuees, town->input.damage);
        frames.complete = [town](Frame& frame) { evacuation::count_people(town->evacuees, *town->watched, frame); };
        return frames;
    };
    people.describe = [town](study::Digest& digest) {
        describe_trips(digest, town->evacuees.trips());
        for (const evacuation::Shelter& shelter : town->input.shelters) {
            digest.add(shelter.capacity);
        }
    };
    return people;
}

}  // namespace scenario::crowdsim
