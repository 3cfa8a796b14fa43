#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace scenario::evacuation {

/// Events by the tick that their `time` falls in. Within a tick they keep the order in which they were added, so
/// adding one and taking one cost constant time. Their times stay exact.
template <typename Event>
class Calendar {
public:
    static constexpr double ticks_per_second = 8;

    [[nodiscard]] static std::uint64_t tick_of(double time) {
        return static_cast<std::int64_t>(time * ticks_per_second);
    }

    [[nodiscard]] bool empty() const { return m_near == 0 && m_far.empty(); }
    /// When the tick starts that run_tick() will run.
    [[nodiscard]] double now() const { return static_cast<double>(m_tick) / ticks_per_second; }

    /// Its time may not be before now().
    [[gnu::always_inline]] void add(const Event& event) {
        if (const std::uint64_t tick = tick_of(event.time); tick < m_tick + ring_size) {
            std::vector<Event>& events = m_ring[tick % ring_size];
            if (events.size() == events.capacity()) {
                events.reserve(4 * events.size() + 16);
            }
            __builtin_prefetch(events.data() + events.size() + 4, 1);
            events.emplace_back() = event;
            ++m_near;
        } else {
            add_far(event);
        }
    }

    /// Passes over idle time, but not beyond `latest`.
    void skip_idle(double latest) {
        if (m_near == 0) {
            m_tick = std::max(m_tick, tick_of(m_far.empty() ? latest : std::min(latest, m_far.front().time)));
        }
    }

    /// Calls `handle` with each event and a view of those after it. It may add events, to this tick too, which ends
    /// that view.
    template <typename Handle>
    void run_tick(const Handle& handle) {
        while (!m_far.empty() && tick_of(m_far.front().time) < m_tick + ring_size) {
            std::ranges::pop_heap(m_far, std::greater{}, &Event::time);
            add(m_far.back());
            m_far.pop_back();
        }
        std::vector<Event>& events = m_ring[m_tick % ring_size];
        for (std::size_t next = 0; next < events.size(); ++next) {
            handle(Event{events[next]}, std::span<const Event>{events}.subspan(next + 1));
        }
        m_near -= events.size();
        events.clear();
        if (events.capacity() > kept_capacity) {
            events.shrink_to_fit();
        }
        ++m_tick;
    }

    template <typename Visit>
    void for_each(const Visit& visit) const {
        std::ranges::for_each(m_far, visit);
        for (const auto& events : m_ring) {
            std::ranges::for_each(events, visit);
        }
    }

private:
    [[gnu::noinline]] void add_far(Event event) {
        m_far.push_back(event);
        std::ranges::push_heap(m_far, std::greater{}, &Event::time);
    }

    static constexpr std::size_t ring_size = 2048;
    static constexpr std::size_t kept_capacity = 400;

    std::vector<std::vector<Event>> m_ring{ring_size};
    std::vector<Event> m_far;  ///< A heap of those beyond the ring.
    std::size_t m_near{};
    std::uint64_t m_tick{};
};

}  // namespace scenario::evacuation
