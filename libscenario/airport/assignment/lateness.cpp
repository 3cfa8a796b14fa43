#include "libscenario/airport/assignment/lateness.hpp"

#include <scenario/crowd.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "libscenario/airport/assignment/span.hpp"

namespace scenario::assignment {
namespace {

// Drawn delays count as no more than these, which keeps the tables small.
constexpr int earliest_drawn_delay = -180;
constexpr int latest_drawn_delay = 480;
constexpr Minutes longest_drawn_horizon = 240;

std::vector<DelayDistribution::Chance> chances_of(const std::vector<Minutes>& samples) {
    std::map<int, double> weights;
    for (const Minutes delay : samples) {
        const Minutes clipped = std::clamp<Minutes>(delay, earliest_drawn_delay, latest_drawn_delay);
        weights[static_cast<int>(std::lround(clipped))] += 1 / static_cast<double>(samples.size());
    }
    std::vector<DelayDistribution::Chance> chances;
    chances.reserve(weights.size());
    double running_weight = 0;
    for (const auto& [minutes, weight] : weights) {
        running_weight += weight;
        chances.push_back({minutes, weight, running_weight});
    }
    return chances;
}

/// How a stay holds its gate, in whole minutes from its undelayed request.
struct StayShape {
    std::size_t request_pool{};
    int least_stay{};
    std::optional<std::size_t> release_pool;  ///< Of a turnaround's departure...
    int planned_stay{};                       ///< ...which is not before this, plus its delay.

    friend auto operator<=>(const StayShape&, const StayShape&) = default;
};

/// For each minute from earliest_drawn_delay, the expected wait of one who asks for the gate then.
std::vector<double> waits_by_minute(const StayShape& shape, const DelayDistributions& delays, int buffer) {
    const int last = std::max(shape.least_stay, shape.planned_stay) + latest_drawn_delay + buffer;
    // Each outcome adds release - minute between request and release: two step functions, which sums build.
    std::vector<double> releases(last - earliest_drawn_delay + 1);
    std::vector<double> weights(releases.size());
    std::vector<double> ties(releases.size());
    for (const auto& request : delays.of_pool(shape.request_pool).chances) {
        for (const auto& departure : delays.of_pool(shape.release_pool.value_or(0)).chances) {
            const int soonest = request.minutes + shape.least_stay;
            const int release =
                buffer + (shape.release_pool ? std::max(soonest, shape.planned_stay + departure.minutes) : soonest);
            const double weight = request.weight * departure.weight;
            releases[request.minutes - earliest_drawn_delay] += weight * release;
            releases[release - earliest_drawn_delay] -= weight * release;
            weights[request.minutes - earliest_drawn_delay] += weight;
            weights[release - earliest_drawn_delay] -= weight;
            ties[request.minutes - earliest_drawn_delay] += weight * (release - request.minutes) / 2;
        }
    }
    std::vector<double> waits(releases.size());
    double release = 0;
    double weight = 0;
    for (int index = 0; index < std::ssize(waits); ++index) {
        release += releases[index];
        weight += weights[index];
        const double wait = release - weight * (index + earliest_drawn_delay) - ties[index];
        waits[index] = wait > 1e-9 ? wait : 0;
    }
    return waits;
}

/// The same for one whose own request is late by `delay`, from latest_drawn_delay minutes earlier.
std::vector<float> convolved(const std::vector<double>& waits, const DelayDistribution& delay) {
    std::vector<float> table(waits.size() + latest_drawn_delay - earliest_drawn_delay);
    for (const auto& [minutes, weight, running_weight] : delay.chances) {
        float* const first = table.data() + (latest_drawn_delay - minutes);
        for (std::size_t index = 0; index < waits.size(); ++index) {
            first[index] += static_cast<float>(weight * waits[index]);
        }
    }
    return table;
}

int whole_minutes(Minutes time) {
    return static_cast<int>(std::lround(time));
}

double beta_2_2_share(double place) {
    const double within = std::clamp(place, 0.0, 1.0);
    return within * within * (3 - 2 * within);
}

}  // namespace

double DelayDistribution::share_up_to(Minutes time) const {
    const auto later =
        std::ranges::partition_point(chances, [&](const Chance& chance) { return chance.minutes + shift <= time; });
    return later == chances.begin() ? 0 : std::prev(later)->running_weight;
}

DelayDistributions::DelayDistributions(const Schedule& schedule, const DelaySamples& samples)
    : m_schedule{schedule},
      m_samples{samples},
      m_chances{chances_of({0}), chances_of(samples.arrivals), chances_of(samples.departures),
                chances_of(samples.linked_departures)} {}

DelayDistribution DelayDistributions::of(std::uint32_t flight) const {
    const std::vector<Minutes>& pool = m_samples.of(m_schedule, m_schedule.flights[flight]);
    if (pool.empty()) {
        return {m_chances[0], m_schedule.flights[flight].delay.value_or(0), 0};
    }
    return of_pool(&pool == &m_samples.arrivals ? 1 : (&pool == &m_samples.departures ? 2 : 3));
}

PairWaits::PairWaits(const Schedule& schedule, const Procedures& procedures, const DelayDistributions& delays,
                     std::span<const std::uint32_t> stays, std::span<const double> waiting, Minutes buffer,
                     bool boards) {
    std::map<StayShape, std::uint32_t> shapes;
    std::array<bool, DelayDistributions::pools> asking{};
    Period shifts;
    Period draws;
    const auto widen = [&](const DelayDistribution& delay) {
        shifts = {std::min(shifts.start, delay.shift), std::max(shifts.end, delay.shift)};
        draws = {std::min<Minutes>(draws.start, delay.chances.front().minutes),
                 std::max<Minutes>(draws.end, delay.chances.back().minutes)};
    };
    for (std::size_t index = 0; index < stays.size(); ++index) {
        const Stay& stay = schedule.stays[stays[index]];
        const Period planned = planned_period(schedule, stay, procedures);
        const DelayDistribution first = delays.of(stay.first_flight());
        const DelayDistribution last = delays.of(stay.departure.value_or(stay.first_flight()));
        const Minutes request = planned.start + first.shift;
        const Minutes least = shortest_stay(stay, planned, procedures);
        StayShape shape{first.pool, whole_minutes(least)};
        if (stay.turnaround()) {
            shape.release_pool = last.pool;
            shape.planned_stay = whole_minutes(planned.end + last.shift - request);
        }
        const Minutes late = boards && stay.departure ? std::max(last.shift, -procedures.spawn_latest) : last.shift;
        m_stays.push_back({request, std::max(request + least, planned.end + late) + buffer, waiting[index],
                           whole_minutes(request), static_cast<std::uint32_t>(first.pool),
                           shapes.try_emplace(shape, shapes.size()).first->second});
        asking[first.pool] = true;
        widen(first);
        widen(last);
    }
    const Minutes drawn_spread = std::min(draws.end - draws.start, longest_drawn_horizon);
    const Minutes spread = shifts.end - shifts.start + drawn_spread;
    m_horizon = spread > 0 ? spread + buffer : 0;
    m_profiles.resize(drawn_spread > 0 ? shapes.size() : 0);
    for (auto entry = shapes.begin(); drawn_spread > 0 && entry != shapes.end(); ++entry) {
        const std::vector<double> waits = waits_by_minute(entry->first, delays, whole_minutes(buffer));
        Profile& profile = m_profiles[entry->second];
        profile.first = earliest_drawn_delay - latest_drawn_delay;
        for (std::size_t pool = 0; pool < DelayDistributions::pools; ++pool) {
            profile.waits[pool] = asking[pool] ? convolved(waits, delays.of_pool(pool)) : std::vector<float>{};
        }
    }
}

std::vector<std::pair<std::uint32_t, std::uint32_t>> PairWaits::meetings() const {
    std::vector<std::uint32_t> order(m_stays.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t stay) { return m_stays[stay].request; });
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
    for (auto one = order.begin(); one != order.end(); ++one) {
        for (auto other = one + 1; other != order.end() && m_stays[*other].request < m_stays[*one].release; ++other) {
            pairs.emplace_back(std::minmax(*one, *other));
        }
    }
    return pairs;
}

BoardingHolds::BoardingHolds(const Procedures& procedures, ShowUp show_up, std::span<const double> metres_from_entrance)
    : m_procedures{procedures}, m_show_up{std::move(show_up)} {
    if (!m_show_up.empty()) {
        m_procedures.spawn_latest = m_show_up.front().minutes;
        m_procedures.spawn_earliest = m_show_up.back().minutes;
    }
    constexpr std::size_t quantiles = 128;
    constexpr std::size_t draws_each = 256;
    const Random speeds{0, "paces"};
    std::vector<double> drawn(quantiles * draws_each);
    for (std::size_t index = 0; index < drawn.size(); ++index) {
        drawn[index] = 1 / (60 * draw_free_speed(speeds.fork(index)));
    }
    std::ranges::sort(drawn);
    std::vector<double> paces(quantiles);
    for (std::size_t index = 0; index < drawn.size(); ++index) {
        paces[index / draws_each] += drawn[index] / draws_each;
        m_pace += drawn[index] / static_cast<double>(drawn.size());
    }
    std::vector<Minutes> walks(quantiles);
    for (const double metres : metres_from_entrance) {
        std::ranges::transform(paces, walks.begin(), [&](double pace) { return pace * metres; });
        m_curves.push_back(curve(walks));
    }
    m_curves.push_back(curve(std::span{&procedures.remote_time, 1}));
}

/// Of a departure's passengers, at a time from its scheduled one.
double BoardingHolds::share_entered(Minutes time) const {
    if (m_show_up.empty()) {
        return beta_2_2_share((time + m_procedures.spawn_earliest) /
                              std::max(m_procedures.spawn_earliest - m_procedures.spawn_latest, 1e-9));
    }
    const auto next = std::ranges::upper_bound(m_show_up, -time, {}, &ShowUpPoint::minutes);
    if (next == m_show_up.begin() || next == m_show_up.end()) {
        return next == m_show_up.begin() ? 1 : 0;
    }
    const ShowUpPoint& last = *std::prev(next);
    return 1 - std::lerp(last.later_share, next->later_share, (-time - last.minutes) / (next->minutes - last.minutes));
}

BoardingHolds::Curve BoardingHolds::curve(std::span<const Minutes> walks) const {
    constexpr std::size_t points = 96;
    const Minutes window = std::max(m_procedures.spawn_earliest - m_procedures.spawn_latest, 1e-9);
    const Minutes first = walks.front() - m_procedures.spawn_earliest;
    Curve made{first, (walks.back() - walks.front() + window) / points, std::vector<double>(points)};
    for (std::size_t point = 0; point < points; ++point) {
        const Minutes time = first + (static_cast<double>(point) + 0.5) * made.step;
        double share = 0;
        for (const Minutes walk : walks) {
            share += share_entered(time - walk);
        }
        made.log_shares[point] = std::log(share / static_cast<double>(walks.size()));
    }
    return made;
}

std::vector<Minutes> BoardingHolds::holds(double passengers, const DelayDistribution& delay) const {
    // The plane waits at each time at which it is ready, and its last passenger is not there.
    const auto ready = [&](Minutes time) {
        return delay.share_up_to(time) - (m_procedures.max_hold ? delay.share_up_to(time - *m_procedures.max_hold) : 0);
    };
    std::vector<Minutes> holds(m_curves.size());
    for (std::size_t gate = 0; passengers > 0 && gate < holds.size(); ++gate) {
        const Curve& arrivals = m_curves[gate];
        for (const auto& [minutes, weight, running_weight] : delay.chances) {
            const Minutes certain = std::max(0.0, arrivals.first - minutes - delay.shift);
            holds[gate] += weight * std::min(certain, m_procedures.max_hold.value_or(certain));
        }
        for (std::size_t point = 0; point < arrivals.log_shares.size(); ++point) {
            if (const double share = ready(arrivals.first + (static_cast<double>(point) + 0.5) * arrivals.step);
                share > 0) {
                holds[gate] -= share * std::expm1(passengers * arrivals.log_shares[point]) * arrivals.step;
            }
        }
    }
    return holds;
}

Minutes closure_wait(const Gate& gate, const Period& planned, Minutes least_stay, const DelayDistribution& delay) {
    const auto delayed = [&](int minutes) {
        const Minutes request = planned.start + delay.shift + minutes;
        return Period{request, least_stay < planned.end - planned.start ? std::max(request + least_stay, planned.end)
                                                                        : request + least_stay};
    };
    Minutes wait = 0;
    if (next_closure(gate, {delayed(delay.chances.front().minutes).start, delayed(delay.chances.back().minutes).end})) {
        for (const auto& [minutes, weight, running_weight] : delay.chances) {
            if (const auto closure = next_closure(gate, delayed(minutes))) {
                wait += weight * (closure->end - delayed(minutes).start);
            }
        }
    }
    return wait;
}

}  // namespace scenario::assignment
