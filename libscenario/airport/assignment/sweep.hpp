#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "libscenario/airport/assignment/problem.hpp"

namespace scenario::assignment {

/// Goes through the stays in order. Of a long schedule it takes a block at a time, several times over, which keeps what
/// a step reads in the processor's cache.
class Sweep {
public:
    Sweep(std::size_t stays, std::uint64_t steps)
        : m_stays{stays}, m_rounds{stays > 8 * block ? std::clamp<std::uint64_t>(steps / stays / 24, 1, 16) : 1} {}

    StayNumber next() {
        const std::size_t end = std::min(m_first + block, m_stays);
        if (m_next == end) {
            m_round = (m_round + 1) % m_rounds;
            m_first = m_round > 0 ? m_first : end % m_stays;
            m_next = m_first;
        }
        return static_cast<StayNumber>(m_next++);
    }

private:
    static constexpr std::size_t block = 256;

    std::size_t m_stays;
    std::uint64_t m_rounds;
    std::uint64_t m_round{};
    std::size_t m_first{};
    std::size_t m_next{};
};

}  // namespace scenario::assignment
