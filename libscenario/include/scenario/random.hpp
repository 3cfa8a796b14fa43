#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>
#include <utility>

namespace scenario {

/// The one random source: SplitMix64, keyed by a seed and a purpose. It costs nothing to make, so each person,
/// flight or day gets a stream of its own and no draw depends on the order of the others.
/// Use it with Boost.Random's distributions; the standard library's differ between implementations.
class Random {
public:
    using result_type = std::uint64_t;

    constexpr Random(std::uint64_t seed, std::string_view purpose) : m_state{Random{mix(seed)}.fork(purpose).m_state} {}

    /// An independent stream for `key`. This stream does not advance.
    [[nodiscard]] constexpr Random fork(std::uint64_t key) const { return Random{mix(m_state ^ mix(key + step))}; }

    [[nodiscard]] constexpr Random fork(std::string_view key) const {
        Random stream = fork(key.size());
        for (const char byte : key) {
            stream = stream.fork(static_cast<unsigned char>(byte));
        }
        return stream;
    }

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
    constexpr result_type operator()() { return mix(m_state += step); }

    /// In [0, 1).
    constexpr double uniform() { return static_cast<double>((*this)() >> 11U) * 0x1p-53; }
    constexpr double uniform(double low, double high) { return low + (high - low) * uniform(); }

    /// In [0, bound), with a bias of at most bound / 2^64.
    constexpr std::uint64_t below(std::uint64_t bound) {
        return static_cast<std::uint64_t>((static_cast<__uint128_t>((*this)()) * bound) >> 64U);
    }

    /// From `low` to `high`, both included.
    constexpr int between(int low, int high) {
        return static_cast<int>(low + static_cast<std::int64_t>(below(std::int64_t{high} - low + 1)));
    }

    template <typename Range>
    void shuffle(Range& items) {
        for (std::size_t left = items.size(); left > 1; --left) {
            std::swap(items[left - 1], items[below(left)]);
        }
    }

private:
    static constexpr std::uint64_t step = 0x9E3779B97F4A7C15U;

    explicit constexpr Random(std::uint64_t state) : m_state{state} {}

    static constexpr std::uint64_t mix(std::uint64_t bits) {
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
        return bits ^ (bits >> 31U);
    }

    std::uint64_t m_state;
};

}  // namespace scenario
