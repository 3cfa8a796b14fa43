#include "libscenario/airport/day/checkpoints.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <utility>

#include "libscenario/airport/day/concourse.hpp"
#include "libscenario/airport/schedule/gate_rules.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {

using airport::Checkpoint;
using airport::Flow;

Checkpoints::Checkpoints(std::vector<Checkpoint> checkpoints, const Schedule& schedule, const Conditions& conditions,
                         const FieldSummary* field)
    : list{std::move(checkpoints)},
      m_field{field != nullptr ? std::optional{*field} : std::nullopt},
      m_direct{conditions.walks},
      m_gate_count{static_cast<GateIndex>(schedule.gates.size())},
      m_places{field, schedule.gates} {
    for (const Checkpoint& checkpoint : list) {
        std::vector<Stage>& stages = m_stages[static_cast<std::size_t>(checkpoint.flow)];
        const std::uint64_t key = Random{0, checkpoint.stage}();
        auto stage = std::ranges::find(stages, key, &Stage::key);
        if (stage == stages.end()) {
            if (stages.size() == Checkpoint::most_stages) {
                throw Error{checkpoint.where, fmt::format("a flow may have at most {} stages", stages.size())};
            }
            stage = stages.insert(stage, Stage{key});
        }
        stage->members.push_back(static_cast<Index>(m_stage_of.size()));
        m_stage_of.push_back(static_cast<std::size_t>(stage - stages.begin()));
        m_places.goals.push_back(find_goal(checkpoint));
    }
    if (conditions.concourse) {
        lay_out(conditions.concourse->field());
    }
}

GoalIndex Checkpoints::find_goal(const Checkpoint& checkpoint) const {
    if (!m_field) {
        return m_places.entrance;
    }
    const GoalIndex goal = m_field->goal(checkpoint.goal, checkpoint.where);
    if (goal != m_places.exit && !m_field->distance(goal, m_places.exit) && !m_field->distance(m_places.exit, goal)) {
        throw Error{checkpoint.where, fmt::format("no way leads from {} to the exit", in_quotes(checkpoint.goal))};
    }
    return goal;
}

void Checkpoints::lay_out(const Field& field) {
    journey::Wayfinder ways{field, {.belts_run = false}};
    std::vector<journey::LineHead> heads;
    for (Index index = 0; index < static_cast<Index>(list.size()); ++index) {
        // A departure's queue faces the door. Any other faces a gate that is far from the doors, and so is airside.
        GoalIndex from = m_places.entrance;
        if (list[index].flow != Flow::departure || goal(index) == from) {
            const auto ahead = [&](GoalIndex gate) {
                const double to_here = field.distance(gate, goal(index)).value_or(journey::never);
                return 1.1 * to_here - field.distance(gate, m_places.exit).value_or(0);
            };
            from = *std::ranges::min_element(m_places.goals.begin(), m_places.goals.begin() + m_gate_count, {}, ahead);
        }
        heads.push_back(journey::line_head(ways, goal(index), from));
    }
    m_lines = journey::lay_out_lines(field, heads);
}

double Checkpoints::metres(GoalIndex from, GoalIndex to) const {
    if (m_field) {
        return airport::measured_metres(*m_field, from, to);
    }
    const auto place = [&](GoalIndex goal) {
        return goal < m_gate_count ? static_cast<GateIndex>(goal) : airport::hall;
    };
    return from == to ? 0 : airport::metres_between(m_direct, place(from), place(to));
}

double Checkpoints::shortest_ways(Flow flow, std::optional<GoalIndex> from, std::optional<GoalIndex> to,
                                  const std::function<bool(Index)>& usable, std::vector<double>& onward) const {
    onward.assign(list.size(), journey::never);
    const Stage* later = nullptr;
    const auto rest_from = [&](std::optional<GoalIndex> start) {
        if (later == nullptr) {
            return start && to ? metres(*start, *to) : 0;
        }
        double least = journey::never;
        for (const Index next : later->members) {
            least = std::min(least, (start ? metres(*start, goal(next)) : 0) + onward[next]);
        }
        return least;
    };
    for (auto stage = stages(flow).rbegin(); stage != stages(flow).rend(); ++stage) {
        bool used = false;
        for (const Index member : stage->members) {
            if (usable(member)) {
                onward[member] = rest_from(goal(member));
                used = true;
            }
        }
        later = used ? &*stage : later;
    }
    return rest_from(from);
}

double Checkpoints::mean_way(Flow flow, airport::Place from, airport::Place to,
                             std::optional<std::uint32_t> flight) const {
    const auto accepts = [&](Index index) {
        return list[index].accepts_gate(flow == Flow::departure ? to : from) &&
               (!flight || list[index].accepts_flight(*flight));
    };
    std::vector<double> shares(stages(flow).size());
    for (std::size_t stage = 0; stage < shares.size(); ++stage) {
        for (const Index member : stages(flow)[stage].members) {
            shares[stage] = std::max(shares[stage], accepts(member) ? list[member].share : 0);
        }
    }
    double mean = 0;
    std::vector<double> onward;
    for (unsigned needed = 0; needed < 1U << shares.size(); ++needed) {
        double chance = 1;
        for (std::size_t stage = 0; stage < shares.size(); ++stage) {
            chance *= (needed >> stage & 1U) != 0 ? shares[stage] : 1 - shares[stage];
        }
        if (chance > 0) {
            const auto usable = [&](Index index) { return (needed >> stage_of(index) & 1U) != 0 && accepts(index); };
            mean += chance * shortest_ways(flow, m_places.start(from, to), m_places.end(to), usable, onward);
        }
    }
    return mean;
}

void Checkpoints::check_open() const {
    for (const std::vector<Stage>& stages : m_stages) {
        for (const Stage& stage : stages) {
            if (std::ranges::none_of(stage.members, [&](Index member) { return list[member].roster.ever_opens(); })) {
                const Checkpoint& first = list[stage.members.front()];
                throw Error{first.where, fmt::format("no server of the stage {} is ever open", in_quotes(first.stage)),
                            "give it servers, here or in the roster"};
            }
        }
    }
}

namespace airport {
namespace {

/// By gate, over all flights. Those that the same checkpoints accept are worked out together.
std::vector<double> mean_walks(const Checkpoints& checkpoints, const Schedule& schedule, FlightType type) {
    const Flow flow = type == FlightType::departure ? Flow::departure : Flow::arrival;
    std::map<std::vector<bool>, std::pair<std::uint32_t, double>> kinds;
    double flights = 0;
    std::vector<bool> accepted(checkpoints.list.size());
    for (std::uint32_t flight = 0; flight < schedule.flights.size(); ++flight) {
        if (schedule.flights[flight].type == type) {
            std::transform(checkpoints.list.begin(), checkpoints.list.end(), accepted.begin(),
                           [&](const Checkpoint& checkpoint) { return checkpoint.accepts_flight(flight); });
            ++kinds.try_emplace(accepted, flight, 0).first->second.second;
            ++flights;
        }
    }
    std::vector<double> metres(schedule.gates.size());
    for (GateIndex gate = 0; gate < metres.size(); ++gate) {
        const auto [from, to] = flow == Flow::departure ? std::pair{hall, gate} : std::pair{gate, hall};
        metres[gate] = kinds.empty() ? checkpoints.mean_way(flow, from, to, std::nullopt) : 0;
        for (const auto& kind : kinds) {
            metres[gate] += kind.second.second / flights * checkpoints.mean_way(flow, from, to, kind.second.first);
        }
    }
    return metres;
}

void keep_to_stage(Schedule& schedule, const Checkpoints& checkpoints, const Checkpoints::Stage& stage) {
    const Checkpoint& first = checkpoints.list[stage.members.front()];
    std::map<std::vector<const Checkpoint*>, StayKind::Trait> traits;
    add_gate_rule(schedule, [&](const Stay& stay) -> const StayKind::Trait* {
        const auto flight = first.flow == Flow::departure ? stay.departure : stay.arrival;
        std::vector<const Checkpoint*> usable;
        for (const Checkpoints::Index member : stage.members) {
            if (const Checkpoint& own = checkpoints.list[member]; flight && own.accepts_flight(*flight)) {
                usable.push_back(&own);
            }
        }
        if (std::ranges::none_of(usable, [&](const Checkpoint* own) {
                const GateIndex given = given_gate(schedule, schedule.flights[*flight]);
                return at_terminal(given) ? own->accepts_gate(given) : !own->flights.empty();
            })) {
            return nullptr;
        }
        const auto [entry, added] = traits.try_emplace(usable);
        if (added) {
            entry->second.description = "a flight that needs the stage " + in_quotes(first.stage);
            for (GateIndex gate = 0; gate < schedule.gates.size(); ++gate) {
                entry->second.accepted.push_back(
                    std::ranges::any_of(usable, [&](const Checkpoint* own) { return own->accepts_gate(gate); }));
            }
        }
        return &entry->second;
    });
}

}  // namespace

const std::vector<Checkpoint>& checkpoints_of(const Conditions& conditions) {
    static const std::vector<Checkpoint> no_checkpoints;
    return conditions.checkpoints ? conditions.checkpoints->list : no_checkpoints;
}

void keep_to_stages(Schedule& schedule, const Checkpoints& checkpoints) {
    for (const Flow flow : {Flow::departure, Flow::arrival, Flow::transfer}) {
        for (const Checkpoints::Stage& stage : checkpoints.stages(flow)) {
            if (flow != Flow::transfer || !schedule.transfers.empty()) {
                keep_to_stage(schedule, checkpoints, stage);
            }
        }
    }
}

void repeat_rosters(std::vector<Checkpoint>& checkpoints) {
    constexpr journey::Seconds day = 60 * minutes_per_day;
    journey::Seconds first = journey::never;
    journey::Seconds last = -journey::never;
    for (const Checkpoint& checkpoint : checkpoints) {
        for (const journey::Roster::Change& change : checkpoint.roster.changes) {
            first = std::min(first, change.from);
            last = std::max(last, change.from);
        }
    }
    for (Checkpoint& checkpoint : checkpoints) {
        journey::Roster& roster = checkpoint.roster;
        if (!roster.changes.empty()) {
            roster.period = day * (std::floor((last - first) / day) + 1);
            // A roster that covers the whole first day leaves nothing to the table.
            roster.servers = roster.changes.front().from <= 0 ? roster.changes.front().servers : roster.servers;
        }
    }
}

void add_checkpoints(Conditions& conditions, std::vector<Checkpoint> checkpoints, const Schedule& schedule,
                     const FieldSummary* field) {
    const auto made = std::make_shared<const Checkpoints>(std::move(checkpoints), schedule, conditions, field);
    conditions.checkpoints = made;
    conditions.walks.from_entrance = mean_walks(*made, schedule, FlightType::departure);
    conditions.walks.to_exit = mean_walks(*made, schedule, FlightType::arrival);
    if (!made->stages(Flow::transfer).empty()) {
        conditions.walks.between = [made](GateIndex from, GateIndex to) {
            return made->mean_way(Flow::transfer, from, to, std::nullopt);
        };
    }
}

double flight_walk(const Conditions& conditions, const Schedule& schedule, std::uint32_t flight, GateIndex gate) {
    const bool departs = schedule.flights[flight].type == FlightType::departure;
    const auto [from, to] = departs ? std::pair{hall, gate} : std::pair{gate, hall};
    return conditions.checkpoints
               ? conditions.checkpoints->mean_way(departs ? Flow::departure : Flow::arrival, from, to, flight)
               : metres_between(conditions.walks, from, to);
}

}  // namespace airport
}  // namespace scenario
