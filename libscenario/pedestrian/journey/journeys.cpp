#include "libscenario/pedestrian/journey/journeys.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace scenario::journey {

void sort_calls(std::vector<Call>& calls) {
    if (calls.empty()) {
        return;
    }
    const auto [first, last] = std::ranges::minmax(calls, {}, &Call::time);
    std::vector<std::uint32_t> ends(calls.size() / 8 + 2);
    const double scale = static_cast<double>(ends.size() - 2) / std::max(last.time - first.time, 1.0);
    const auto bucket = [scale, start = first.time](const Call& call) {
        return static_cast<std::size_t>((call.time - start) * scale);
    };
    for (const Call& call : calls) {
        ++ends[bucket(call) + 1];
    }
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<Call> sorted(calls.size());
    for (const Call& call : calls) {
        sorted[ends[bucket(call)]++] = call;
    }
    std::uint32_t begin = 0;
    for (const std::uint32_t end : ends) {
        std::sort(sorted.begin() + std::exchange(begin, end), sorted.begin() + end);
    }
    calls = std::move(sorted);
}

void Journeys::set_stations(std::vector<Station> stations, Service& service) {
    m_stations = std::move(stations);
    m_service = &service;
}

const Queue::Option& Journeys::choose(Seconds now, const Queue& stage) {
    const Queue::Option* best = &stage.options.front();
    Seconds earliest = never;
    for (const Queue::Option& option : stage.options.size() > 1 ? stage.options : stage.options.first(0)) {
        Station& station = m_stations[option.queue];
        const Seconds arrival = now + option.metres / stage.speed;
        const Seconds rest = station.mean_service + option.onward_metres / stage.speed;
        if (arrival + rest >= earliest) {
            continue;
        }
        const Seconds start = station.servers.next_start(arrival);
        if (start == never) {
            continue;
        }
        // Those on their way count too, or all would flock to a queue that was short when they set off.
        const Seconds backlog = station.coming * station.mean_service / station.servers.open();
        const Seconds behind_them = std::max(now, station.servers.booked_until()) + backlog;
        if (const Seconds end = (behind_them > start ? station.servers.next_start(behind_them) : start) + rest;
            end < earliest) {
            earliest = end;
            best = &option;
        }
    }
    return *best;
}

void Journeys::begin(const Call& call, const Stage& stage) {
    if (const auto* walk = std::get_if<Walk>(&stage)) {
        m_mover->set_off({call.time, call.person, call.stage}, *walk);
    } else if (const auto* queue = std::get_if<Queue>(&stage)) {
        const Queue::Option& option = choose(call.time, *queue);
        Station& station = m_stations[option.queue];
        m_service->chooses(call, option);
        if (option.from == station.goal) {
            join({call.time, call.person, call.stage + 1, option.queue, true});
        } else {
            ++station.coming;
            m_mover->set_off({call.time, call.person, call.stage, option.queue, true},
                             Walk{option.from, {station.goal, queue->speed}});
        }
    }
}

void Journeys::proceed(const Progress& progress) {
    if (progress.joins) {
        Station& station = m_stations[progress.queue];
        --station.coming;
        if (station.servers.next_start(progress.time) == progress.time ||
            !station.servers.closes_after(progress.time)) {
            join(progress);
            return;
        }
    }
    begin(progress, m_itinerary->next(progress));
}

void Journeys::join(const Call& joins) {
    Servers& servers = m_stations[joins.queue].servers;
    const Seconds start = servers.next_start(joins.time);
    const Seconds end = start + m_service->duration(joins, start);
    servers.occupy(start, end);
    m_mover->stand(joins, start);
    call({end, joins.person, joins.stage, joins.queue});
}

bool Journeys::start_is_next() const {
    return !m_starts.empty() && (m_calls.empty() || m_starts.front() < m_calls.top());
}

Seconds Journeys::next_call() const {
    if (start_is_next()) {
        return m_starts.front().time;
    }
    return m_calls.empty() ? never : m_calls.top().time;
}

bool Journeys::advance(Seconds until) {
    const Seconds next = next_call();
    const auto due = [&] { return next != never && next <= m_mover->horizon(until); };
    m_arrivals.clear();
    if (!due() && m_mover->step(until, m_arrivals)) {
        for (const Progress& arrival : m_arrivals) {
            if (arrival.joins) {
                m_service->reaches(arrival);
            }
            arrival.at_tail ? call(arrival) : proceed(arrival);
        }
        return true;
    }
    if (!due()) {  // A mover that finds itself stuck moves its horizon.
        return false;
    }
    const bool starts = start_is_next();
    const Call first = starts ? m_starts.front() : m_calls.top();
    if (starts) {
        m_starts = m_starts.subspan(1);
    } else {
        m_calls.pop();
    }
    proceed({first});
    return true;
}

}  // namespace scenario::journey
