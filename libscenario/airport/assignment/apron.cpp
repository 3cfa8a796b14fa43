#include "libscenario/airport/assignment/apron.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace scenario::assignment {
namespace {

/// Where a stay is in a timeline, or would go. It has no branch on the data, which a processor could not foresee.
std::size_t place_of(const std::vector<StayNumber>& timeline, StayNumber stay) {
    if (timeline.empty()) {
        return 0;
    }
    std::size_t first = 0;
    for (std::size_t length = timeline.size(); length > 1; length -= length / 2) {
        first += static_cast<std::size_t>(timeline[first + length / 2 - 1] < stay) * (length / 2);
    }
    return first + static_cast<std::size_t>(timeline[first] < stay);
}

}  // namespace

Apron::Apron(const Problem& problem, double wait_weight)
    : m_problem{problem},
      m_wait_weight{wait_weight},
      m_plan(problem.size(), lifted),
      m_timelines(problem.gates),
      m_loads(problem.gates),
      m_remote{problem.size()},
      m_changed{problem.max_changes ? problem.size() : 0} {
    for (Stand gate = 0; problem.idle_within && gate < problem.remote(); ++gate) {
        m_idle = m_idle + idle_with({gate}, {});
    }
    for (const Span& span : problem.spans) {
        m_mean_load += (span.end - span.start + problem.buffer) / std::ssize(problem.spans);
    }
}

Apron::Stretch Apron::near(Stand gate, StayNumber stay, Ticks gap) const {
    const std::vector<StayNumber>& timeline = m_timelines[gate];
    const Span* spans = m_problem.spans.data();
    const Span& span = spans[stay];
    std::size_t begin = place_of(timeline, stay);
    std::size_t end = begin;
    while (begin > 0 && spans[timeline[begin - 1]].reach + gap > span.start) {
        --begin;
    }
    while (end < timeline.size() && spans[timeline[end]].start < span.end + gap) {
        ++end;
    }
    return {gate, begin, end};
}

/// Of a stay that near() has found.
bool Apron::obstructs(StayNumber other, StayNumber stay, Stand gate, Ticks gap) const {
    return !m_problem.may_clash(other) || (m_problem.spans[other].meets(m_problem.spans[stay], gap) &&
                                           (m_problem.given[stay] != gate || m_problem.given[other] != m_plan[other]));
}

void Apron::list_obstacles(StayNumber stay, Stand gate, std::vector<StayNumber>& obstacles) const {
    const auto add = [&](GateIndex holder, Ticks gap) {
        std::ranges::copy_if(stays(near(static_cast<Stand>(holder), stay, gap)), std::back_inserter(obstacles),
                             [&](StayNumber other) { return obstructs(other, stay, gate, gap); });
    };
    add(gate, m_problem.buffer);
    for (const GateIndex neighbour : m_problem.neighbours[gate]) {
        add(neighbour, 0);
    }
}

bool Apron::is_free(StayNumber stay, Stand gate) const {
    const auto clear = [&](GateIndex holder, Ticks gap) {
        return std::ranges::none_of(stays(near(static_cast<Stand>(holder), stay, gap)),
                                    [&](StayNumber other) { return obstructs(other, stay, gate, gap); });
    };
    return clear(gate, m_problem.buffer) &&
           std::ranges::all_of(m_problem.neighbours[gate], [&](GateIndex neighbour) { return clear(neighbour, 0); });
}

/// The idle times from the stay before a stretch to the one after it, if these stays took its place.
IdleTimes Apron::idle_with(const Stretch& stretch, std::span<const StayNumber> instead) const {
    const std::vector<StayNumber>& timeline = m_timelines[stretch.gate];
    const Span open = m_problem.idle_within.value_or(Span{});
    const Span* spans = m_problem.spans.data();
    IdleTimes idle;
    Ticks freed = stretch.begin > 0 ? spans[timeline[stretch.begin - 1]].end : open.start;
    for (const StayNumber stay : instead) {
        idle.add(std::exchange(freed, spans[stay].end), spans[stay].start);
    }
    idle.add(freed, stretch.end < timeline.size() ? spans[timeline[stretch.end]].start : open.end);
    return idle;
}

IdleTimes Apron::idle_added(StayNumber stay, Stand gate) const {
    const std::size_t place = place_of(m_timelines[gate], stay);
    return idle_with({gate, place, place}, {&stay, 1}) - idle_with({gate, place, place}, {});
}

IdleTimes Apron::traded_idle(const Trade& trade) const {
    return idle_with(trade.one, stays(trade.other)) - idle_with(trade.one, stays(trade.one)) +
           idle_with(trade.other, stays(trade.one)) - idle_with(trade.other, stays(trade.other));
}

/// With the stays of a gate that lie before and after a stretch, which must be where the stay would go.
double Apron::waits_with(StayNumber stay, const Stretch& left_out, const PairWaits& waits) const {
    const std::vector<StayNumber>& timeline = m_timelines[left_out.gate];
    const Span* spans = m_problem.spans.data();
    double sum = 0;
    for (std::size_t at = left_out.begin;
         at > 0 && spans[timeline[at - 1]].reach + m_problem.horizon > spans[stay].start; --at) {
        sum += spans[timeline[at - 1]].end + m_problem.horizon > spans[stay].start ? waits(timeline[at - 1], stay) : 0;
    }
    for (std::size_t at = left_out.end;
         at < timeline.size() && spans[stay].end + m_problem.horizon > spans[timeline[at]].start; ++at) {
        sum += waits(stay, timeline[at]);
    }
    return sum;
}

/// The waits that a stay has in place of `stretch`, with all but the stays of that and of `partner`.
double Apron::waits_at(StayNumber stay, const Stretch& stretch, const Stretch& partner) const {
    double sum = waits_with(stay, stretch, *m_problem.gate_waits);
    for (const GateIndex neighbour : m_problem.neighbours[stretch.gate]) {
        const std::size_t place = place_of(m_timelines[neighbour], stay);
        sum +=
            waits_with(stay, neighbour == partner.gate ? partner : Stretch{static_cast<Stand>(neighbour), place, place},
                       *m_problem.neighbour_waits);
    }
    return sum * m_wait_weight;
}

Score Apron::placing(StayNumber stay, Stand stand) const {
    Score added = m_problem.score(stay, stand);
    for (const Problem::Link& link : m_problem.links_of(stay)) {
        if (const Stand other = m_plan[link.from == stay ? link.to : link.from]; other != lifted) {
            added.cost +=
                link.from == stay ? m_problem.link_cost(link, stand, other) : m_problem.link_cost(link, other, stand);
        }
    }
    if (stand == m_problem.remote()) {
        return added;
    }
    if (m_problem.gate_waits) {
        const std::size_t place = place_of(m_timelines[stand], stay);
        const Stretch gap{stand, place, place};
        added.cost += waits_at(stay, gap, gap);
    }
    added.cost += m_problem.counts_gates && m_timelines[stand].empty() ? 1 : 0;
    added.cost += m_problem.idle_within ? (m_idle + idle_added(stay, stand)).variance() - m_idle.variance() : 0;
    added.faults += m_problem.may_clash(stay) ? m_problem.clash_faults(stay, stand, m_plan) : 0;
    return added;
}

void Apron::place(StayNumber stay, Stand stand) {
    m_score += placing(stay, stand);
    insert(stay, stand);
}

void Apron::lift(StayNumber stay) {
    const Stand stand = m_plan[stay];
    remove(stay);
    m_score = m_score - placing(stay, stand);
}

void Apron::restore(std::span<const StayNumber> moved, std::span<const Stand> origins, const Score& score) {
    std::ranges::for_each(moved, [&](StayNumber stay) { remove(stay); });
    for (std::size_t index = 0; index < moved.size(); ++index) {
        insert(moved[index], origins[index]);
    }
    m_score = score;
}

void Apron::insert(StayNumber stay, Stand stand) {
    m_plan[stay] = stand;
    if (counts_as_changed(stay)) {
        m_changed.add(stay);
    }
    if (stand == m_problem.remote()) {
        m_remote.add(stay);
        return;
    }
    if (m_problem.idle_within) {
        m_idle = m_idle + idle_added(stay, stand);
    }
    const std::size_t place = place_of(m_timelines[stand], stay);
    m_timelines[stand].insert(m_timelines[stand].begin() + place, stay);
    add_load(stand, load({stand, place, place + 1}));
}

void Apron::remove(StayNumber stay) {
    const Stand stand = m_plan[stay];
    if (counts_as_changed(stay)) {
        m_changed.remove(stay);
    }
    if (stand == m_problem.remote()) {
        m_remote.remove(stay);
    } else {
        const std::size_t place = place_of(m_timelines[stand], stay);
        add_load(stand, -load({stand, place, place + 1}));
        m_timelines[stand].erase(m_timelines[stand].begin() + place);
        if (m_problem.idle_within) {
            m_idle = m_idle - idle_added(stay, stand);
        }
    }
    m_plan[stay] = lifted;
}

Ticks Apron::load(const Stretch& stretch) const {
    Ticks sum = 0;
    for (std::size_t at = stretch.begin; m_problem.counts_gates && at < stretch.end; ++at) {
        const Span& span = m_problem.spans[m_timelines[stretch.gate][at]];
        sum += span.end - span.start + m_problem.buffer;
    }
    return sum;
}

double Apron::scatter_of(Ticks load) const {
    return std::sqrt(static_cast<double>(load) / static_cast<double>(m_mean_load));
}

void Apron::add_load(Stand gate, Ticks load) {
    if (load != 0) {
        m_scatter += scatter_of(m_loads[gate] + load) - scatter_of(m_loads[gate]);
        m_loads[gate] += load;
    }
}

/// Takes in whatever overlaps `span`, and whatever overlaps that. False if one of them may not change gates so.
bool Apron::widen(Trade& trade, Span span) const {
    const Span* spans = m_problem.spans.data();
    bool allowed = true;
    const auto take = [&](StayNumber stay, Stand gate) {
        span = {std::min(span.start, spans[stay].start), std::max(span.end, spans[stay].end)};
        allowed = allowed && m_problem.allows(stay, gate) && !m_problem.may_clash(stay);
    };
    const auto grow = [&](Stretch& stretch, Stand gate) {
        const std::vector<StayNumber>& timeline = m_timelines[stretch.gate];
        const std::size_t size = stretch.end - stretch.begin;
        while (stretch.begin > 0 && spans[timeline[stretch.begin - 1]].reach + m_problem.buffer > span.start) {
            take(timeline[--stretch.begin], gate);
        }
        while (stretch.end < timeline.size() && spans[timeline[stretch.end]].start < span.end + m_problem.buffer) {
            take(timeline[stretch.end++], gate);
        }
        return allowed && stretch.end - stretch.begin > size;
    };
    grow(trade.one, trade.other.gate);
    while (grow(trade.other, trade.one.gate) && grow(trade.one, trade.other.gate)) {
    }
    return allowed;
}

/// The gate that the stretch leaves does not count: if it is a neighbour, what it gets in trade never overlapped.
bool Apron::is_blocked(const Stretch& stretch, Stand gate) const {
    return std::ranges::any_of(m_problem.neighbours[gate], [&](GateIndex neighbour) {
        return neighbour != stretch.gate && std::ranges::any_of(stays(stretch), [&](StayNumber stay) {
                   return !stays(near(static_cast<Stand>(neighbour), stay, 0)).empty();
               });
    });
}

double Apron::traded_waits(const Stretch& from, const Stretch& to) const {
    double change = 0;
    for (const StayNumber stay : stays(from)) {
        change += waits_at(stay, to, from) - waits_at(stay, from, to);
    }
    return change;
}

void Apron::relabel(const Stretch& stretch, Stand gate) {
    for (const StayNumber stay : stays(stretch)) {
        m_plan[stay] = gate;
    }
}

/// Moves the stays one by one in the plan alone, and back again.
double Apron::traded_links(const Trade& trade) {
    double change = 0;
    for (const auto& [stretch, gate] :
         {std::pair{trade.one, trade.other.gate}, std::pair{trade.other, trade.one.gate}}) {
        for (const StayNumber stay : stays(stretch)) {
            for (const Problem::Link& link : m_problem.links[stay]) {
                const Stand from = m_plan[link.from];
                const Stand to = m_plan[link.to];
                change += m_problem.link_cost(link, link.from == stay ? gate : from, link.to == stay ? gate : to) -
                          m_problem.link_cost(link, from, to);
            }
            m_plan[stay] = gate;
        }
    }
    relabel(trade.one, trade.one.gate);
    relabel(trade.other, trade.other.gate);
    return change;
}

std::optional<Apron::Trade> Apron::propose(StayNumber stay, Stand gate, std::size_t extra) {
    const std::vector<StayNumber>& own = m_timelines[m_plan[stay]];
    const std::size_t from = place_of(own, stay);
    const std::size_t to = place_of(m_timelines[gate], stay);
    Trade trade{{m_plan[stay], from, from}, {gate, to, to}};
    const Span span{m_problem.spans[stay].start, m_problem.spans[own[std::min(from + extra, own.size() - 1)]].end};
    if (!widen(trade, span) || is_blocked(trade.one, gate) || is_blocked(trade.other, trade.one.gate)) {
        return std::nullopt;
    }
    for (const StayNumber moved : stays(trade.one)) {
        trade.change += m_problem.score(moved, gate) - m_problem.score(moved, trade.one.gate);
    }
    for (const StayNumber moved : stays(trade.other)) {
        trade.change += m_problem.score(moved, trade.one.gate) - m_problem.score(moved, gate);
    }
    if (m_problem.gate_waits) {
        trade.change.cost += traded_waits(trade.one, trade.other) + traded_waits(trade.other, trade.one);
    }
    if (!m_problem.links.empty()) {
        trade.change.cost += traded_links(trade);
    }
    if (m_problem.idle_within) {
        trade.change.cost += (m_idle + traded_idle(trade)).variance() - m_idle.variance();
    }
    if (m_problem.counts_gates) {
        const Ticks shifted = load(trade.one) - load(trade.other);
        const bool empties = stays(trade.one).size() == own.size() && stays(trade.other).empty();
        trade.change.cost += (m_timelines[gate].empty() ? 1 : 0) - (empties ? 1 : 0);
        trade.scatter = scatter_of(m_loads[gate] + shifted) - scatter_of(m_loads[gate]) +
                        scatter_of(m_loads[trade.one.gate] - shifted) - scatter_of(m_loads[trade.one.gate]);
    }
    return trade;
}

void Apron::make(const Trade& trade) {
    const Ticks shifted = load(trade.one) - load(trade.other);
    add_load(trade.one.gate, -shifted);
    add_load(trade.other.gate, shifted);
    if (m_problem.idle_within) {
        m_idle = m_idle + traded_idle(trade);
    }
    for (const auto& [stretch, gate] :
         {std::pair{trade.one, trade.other.gate}, std::pair{trade.other, trade.one.gate}}) {
        for (const StayNumber stay : stays(stretch)) {
            if (counts_as_changed(stay)) {
                m_changed.remove(stay);
            }
            m_plan[stay] = gate;
            if (counts_as_changed(stay)) {
                m_changed.add(stay);
            }
        }
    }
    const auto replace = [&](const Stretch& stretch, std::span<const StayNumber> others) {
        std::vector<StayNumber>& timeline = m_timelines[stretch.gate];
        const auto first = timeline.begin() + stretch.begin;
        const std::size_t common = std::min(others.size(), stretch.end - stretch.begin);
        std::copy_n(others.begin(), common, first);
        const auto rest = timeline.erase(first + common, timeline.begin() + stretch.end);
        timeline.insert(rest, others.begin() + common, others.end());
    };
    m_scratch.assign(stays(trade.one).begin(), stays(trade.one).end());
    replace(trade.one, stays(trade.other));
    replace(trade.other, m_scratch);
    m_score += trade.change;
}

}  // namespace scenario::assignment
