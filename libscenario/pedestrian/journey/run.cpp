#include <scenario/crowd.hpp>
#include <scenario/field.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "libscenario/pedestrian/journey/crowd_mover.hpp"
#include "libscenario/pedestrian/journey/journeys.hpp"

namespace scenario {
namespace journey {
namespace {

/// One walk each, unless they are sent on.
struct Trips : Itinerary {
    Trips(CrowdMover& mover, std::span<const Trip> all, const RunOptions& run) : trips{all}, options{run} {
        outcomes.reserve(trips.size());
        walkers.reserve(trips.size());
        for (const Trip& trip : trips) {
            if (!(trip.start >= 0 && trip.start <= Trip::max_start)) {
                throw Error{"a trip starts before time 0, or after Trip::max_start"};
            }
            if (trip.choice != Trip::no_choice && trip.choice >= options.choices.size()) {
                throw Error{"a trip has a choice that the options lack"};
            }
            if (trip.at_goal_already) {
                outcomes.push_back({Fate::arrived, trip.level, trip.start, trip.position});
            } else if (trip.stays || !mover.has_way(walk_of(trip))) {
                outcomes.push_back({Fate::unreachable, trip.level, 0, trip.position});
            } else {
                walkers.push_back(static_cast<AgentId>(outcomes.size()));
                outcomes.push_back({Fate::unfinished, trip.level, 0, trip.position});
            }
        }
        std::ranges::stable_sort(walkers, {}, [&](AgentId person) { return trips[person].start; });
    }

    /// Only the next to start is called, which saves memory.
    void call_next() {
        if (called < walkers.size()) {
            const AgentId person = walkers[called++];
            journeys->call({trips[person].start, person});
        }
    }

    [[nodiscard]] Walk walk_of(const Trip& trip) const {
        return {trip.position, trip.walker,
                trip.choice != Trip::no_choice ? options.choices[trip.choice] : std::span<const GoalIndex>{},
                trip.level};
    }

    Stage next(const Progress& progress) override {
        const Trip& trip = trips[progress.person];
        if (progress.stage == 0) {
            call_next();
            return walk_of(trip);
        }
        if (const auto goal = options.walk_on ? options.walk_on(progress.person, progress.position) : std::nullopt) {
            return Walk{progress.position, Walker{*goal, trip.walker.speed, trip.walker.radius}, {}, progress.level};
        }
        outcomes[progress.person] = {Fate::arrived, progress.level, progress.time, progress.position};
        ++arrived;
        return Wait{};
    }

    std::span<const Trip> trips;
    const RunOptions& options;
    Journeys* journeys{};
    std::vector<AgentId> walkers;  ///< In the order in which they start.
    std::size_t called{};
    std::vector<Outcome> outcomes;
    std::size_t arrived{};
};

}  // namespace
}  // namespace journey

std::size_t RunResult::count(Fate fate) const {
    return std::ranges::count(outcomes, fate, &Outcome::fate);
}

RunResult run_crowd(const Field& field, std::span<const Trip> trips, const RunOptions& options, Reporter& reporter) {
    constexpr double rounding = 1e-6;  // In steps, as in Crowd::skip_to().
    const double step = options.forces.time_step;
    const double end = options.max_time ? std::floor(*options.max_time / step + rounding) * step : journey::never;
    journey::CrowdMover mover{
        field, options.forces, options.seed, {.rounding = 2 * rounding * step, .egress = options.egress}};
    journey::Trips people{mover, trips, options};
    mover.reserve(trips.size());
    journey::Journeys journeys{people, mover};
    people.journeys = &journeys;
    people.call_next();
    const auto idles_to_end = [&] {
        const bool idles = journeys.next_call() != journey::never && mover.now() < end;
        mover.skip_to(idles ? end : 0);
        return idles;
    };
    do {
        if (journeys.next_call() > mover.now()) {
            if (options.observe) {
                std::ranges::for_each(mover.crowds(), std::cref(options.observe));
            }
            if (options.watch) {
                options.watch(mover);
            }
            const auto walkers = static_cast<double>(std::max<std::size_t>(people.walkers.size(), 1));
            reporter.progress("walking", std::max(static_cast<double>(people.arrived) / walkers, mover.time() / end));
        }
    } while (journeys.advance(std::max(end, mover.now())) || idles_to_end());
    for (const AgentId person : people.walkers) {
        Outcome& outcome = people.outcomes[person];
        if (const auto agent = mover.find(person)) {
            outcome.position = agent->position;
            outcome.level = agent->level;
        }
        if (outcome.fate == Fate::unfinished && mover.stuck() && journeys.next_call() == journey::never) {
            outcome.fate = Fate::stuck;
        }
    }
    return {std::move(people.outcomes), mover.time(), mover.agent_steps(), mover.exit_throughput(),
            mover.link_throughput()};
}

}  // namespace scenario
