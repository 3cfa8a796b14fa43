#include "libscenario/airport/day/checkpoint_ways.hpp"

#include <fmt/core.h>
#include <boost/random/normal_distribution.hpp>

#include <algorithm>
#include <cmath>

#include "libscenario/base/core/words.hpp"

namespace scenario::airport {
namespace {

/// With a scale of 1, by the method of Marsaglia and Tsang (2000), which is several times as fast as Boost's.
double draw_gamma(Random& random, double shape) {
    const double factor = shape < 1 ? std::pow(1 - random.uniform(), 1 / shape) : 1;
    const double d = (shape < 1 ? shape + 1 : shape) - 1.0 / 3;
    const double c = 1 / std::sqrt(9 * d);
    while (true) {
        const double x = boost::random::normal_distribution<double>{}(random);
        const double v = (1 + c * x) * (1 + c * x) * (1 + c * x);
        const double u = 1 - random.uniform();
        if (v > 0 && (u < 1 - 0.0331 * x * x * x * x || std::log(u) < x * x / 2 + d * (1 - v + std::log(v)))) {
            return factor * d * v;
        }
    }
}

}  // namespace

std::vector<journey::Station> CheckpointWays::stations() const {
    std::vector<journey::Station> stations;
    stations.reserve(m_checkpoints.list.size());
    for (const Checkpoint& checkpoint : m_checkpoints.list) {
        stations.push_back({m_checkpoints.goal(static_cast<journey::QueueIndex>(stations.size())),
                            journey::Servers{checkpoint.roster}, checkpoint.service});
    }
    return stations;
}

bool CheckpointWays::applies(std::uint32_t flight) const {
    const auto has = [&](Flow flow) { return !m_checkpoints.stages(flow).empty(); };
    return m_day.is_arrival(flight)
               ? has(Flow::arrival) || (has(Flow::transfer) && !m_day.manifest.parties(flight).empty())
               : has(Flow::departure);
}

journey::Seconds CheckpointWays::start(Ticket ticket, const Manifest::Traits& traits) const {
    const bool by_bus = m_day.is_arrival(ticket.flight) && m_day.stay_of(ticket.flight).gate == remote_gate;
    return 60 * (m_day.spawn(ticket, traits) + (by_bus ? m_day.procedures.remote_time : 0));
}

const std::vector<double>& CheckpointWays::onward(std::uint32_t flight, Flow flow, Place from, Place to) {
    Ways& ways = m_ways[flight];
    if (ways.onward.empty() || ways.from != from || ways.to != to) {
        ways.from = from;
        ways.to = to;
        const auto accepts = [&](journey::QueueIndex index) {
            const Checkpoint& checkpoint = m_checkpoints.list[index];
            return checkpoint.accepts_flight(flight) && checkpoint.accepts_gate(m_day.stay_of(flight).gate);
        };
        const auto end = to == remote_gate ? std::nullopt : std::optional{m_checkpoints.places().end(to)};
        m_checkpoints.shortest_ways(flow, std::nullopt, end, accepts, ways.onward);
    }
    return ways.onward;
}

std::optional<journey::Queue> CheckpointWays::next(Ticket ticket, double speed, const journey::Call& call) {
    const journey::QueueIndex last = call.queue;
    const auto departure = m_day.bound_for(ticket);
    const bool arrives = m_day.is_arrival(ticket.flight);
    const Flow onward_flow = departure ? Flow::transfer : Flow::arrival;
    const Flow flow = arrives ? onward_flow : Flow::departure;
    const std::vector<Checkpoints::Stage>& stages = m_checkpoints.stages(flow);
    std::size_t stage = last == journey::no_queue ? 0 : m_checkpoints.stage_of(last) + (call.joins ? 0 : 1);
    if (stage == stages.size()) {
        return std::nullopt;
    }
    const Place origin = arrives ? m_day.stay_of(ticket.flight).gate : hall;
    const Place to = departure ? m_day.stay_of(*departure).gate : hall;
    const Place here = last == journey::no_queue ? origin : m_checkpoints.place(last);
    const std::vector<double>& ways = onward(ticket.flight, flow, origin, to);
    m_options.clear();
    for (; stage < stages.size() && m_options.empty(); ++stage) {
        const double need = m_day.manifest.draws(ticket).fork(stages[stage].key).uniform();
        for (const journey::QueueIndex member : stages[stage].members) {
            if (ways[member] != never && need < m_checkpoints.list[member].share) {
                // The bus sets people down at the checkpoint.
                const GoalIndex goal = m_checkpoints.goal(member);
                const GoalIndex from = here == remote_gate ? goal : m_checkpoints.places().start(here, to);
                m_options.push_back({member, from, m_checkpoints.metres(from, goal), ways[member]});
            }
        }
    }
    if (m_options.empty()) {
        return std::nullopt;
    }
    const auto opens = [&](const auto& option) { return m_checkpoints.list[option.queue].roster.ever_opens(); };
    if (std::ranges::none_of(m_options, opens)) {
        const Checkpoint& closed = m_checkpoints.list[m_options.front().queue];
        throw Error{closed.where,
                    fmt::format("passengers of flight {} need {}, but no server there is ever open",
                                in_quotes(m_day.schedule.flights[ticket.flight].name), in_quotes(closed.name)),
                    "give it servers, here or in the roster"};
    }
    return journey::Queue{m_options, speed};
}

journey::Seconds CheckpointWays::service(Ticket ticket, journey::QueueIndex index) const {
    const Checkpoint& checkpoint = m_checkpoints.list[index];
    const double variance = checkpoint.cv * checkpoint.cv;
    const Checkpoints::Stage& stage = m_checkpoints.stages(checkpoint.flow)[m_checkpoints.stage_of(index)];
    Random random = m_day.manifest.draws(ticket).fork(stage.key + 1);
    return checkpoint.service * (variance < 1e-12 ? 1 : variance * draw_gamma(random, 1 / variance));
}

}  // namespace scenario::airport
