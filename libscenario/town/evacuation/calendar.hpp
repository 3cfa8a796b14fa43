#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <span>
#include <utility>
#include <vector>

namespace scenario::evacuation {

/// Events by the tick that their time() falls in. Within a tick they keep the order in which they were added, so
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
        if (const std::uint64_t tick = tick_of(event.time()); tick < m_tick + ring_size) {
            Slot& slot = m_ring[tick % ring_size];
            if (slot.count % chunk_size == 0) {
                add_chunk(slot);
            }
            __builtin_prefetch(&slot.last->events[(slot.count + 3) % chunk_size], 1);
            slot.last->events[slot.count++ % chunk_size] = event;
            ++m_near;
        } else {
            add_far(event);
        }
    }

    /// Passes over idle time, but not beyond `latest`.
    void skip_idle(double latest) {
        if (m_near == 0) {
            m_tick = std::max(m_tick, tick_of(m_far.empty() ? latest : std::min(latest, m_far.front().time())));
        }
    }

    /// Calls `handle` with each event and a view of those after it. It may add events, to this tick too.
    template <typename Handle>
    void run_tick(const Handle& handle) {
        while (!m_far.empty() && tick_of(m_far.front().time()) < m_tick + ring_size) {
            std::ranges::pop_heap(m_far, is_later);
            add(m_far.back());
            m_far.pop_back();
        }
        for (Slot& slot = m_ring[m_tick % ring_size]; slot.count > 0;) {
            m_current.clear();
            for_chunks(slot, [&](std::span<const Event> events) {
                m_current.insert(m_current.end(), events.begin(), events.end());
            });
            slot.last->next = std::exchange(m_spare, slot.first);
            slot = {};
            for (std::size_t next = 0; next < m_current.size(); ++next) {
                handle(m_current[next], std::span<const Event>{m_current}.subspan(next + 1));
            }
            m_near -= m_current.size();
        }
        ++m_tick;
    }

    template <typename Visit>
    void for_each(const Visit& visit) const {
        std::ranges::for_each(m_far, visit);
        for (const Slot& slot : m_ring) {
            for_chunks(slot, [&](std::span<const Event> events) { std::ranges::for_each(events, visit); });
        }
    }

private:
    static constexpr std::size_t ring_size = 2048;
    static constexpr std::size_t chunk_size = 32;

    /// A tick's events are a list of these. The one that was freed last is used first, while it is still in the cache.
    struct Chunk {
        Chunk* next{};
        std::array<Event, chunk_size> events;
    };

    struct Slot {
        Chunk* first{};
        Chunk* last{};
        std::size_t count{};
    };

    static bool is_later(const Event& one, const Event& other) { return one.time() > other.time(); }

    template <typename Visit>
    static void for_chunks(const Slot& slot, const Visit& visit) {
        const Chunk* chunk = slot.first;
        for (std::size_t done = 0; done < slot.count; done += chunk_size, chunk = chunk->next) {
            for (std::size_t ahead = 0; ahead < chunk_size && done + chunk_size < slot.count; ahead += 2) {
                __builtin_prefetch(&chunk->next->events[ahead]);
            }
            visit(std::span{chunk->events}.first(std::min(chunk_size, slot.count - done)));
        }
    }

    [[gnu::noinline]] void add_chunk(Slot& slot) {
        Chunk* chunk = m_spare != nullptr ? std::exchange(m_spare, m_spare->next) : &m_chunks.emplace_front();
        (slot.count == 0 ? slot.first : slot.last->next) = chunk;
        slot.last = chunk;
    }

    [[gnu::noinline]] void add_far(Event event) {
        m_far.push_back(event);
        std::ranges::push_heap(m_far, is_later);
    }

    std::vector<Slot> m_ring{ring_size};
    std::forward_list<Chunk> m_chunks;
    Chunk* m_spare{};
    std::vector<Event> m_current;
    std::vector<Event> m_far;  ///< A heap of those beyond the ring.
    std::size_t m_near{};
    std::uint64_t m_tick{};
};

}  // namespace scenario::evacuation
