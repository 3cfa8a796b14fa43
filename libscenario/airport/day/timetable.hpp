#pragma once

#include <scenario/airport.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace scenario::airport {

inline constexpr Minutes never = std::numeric_limits<Minutes>::infinity();

/// Rounds to the millisecond, so that two sums that should be equal are.
[[nodiscard]] inline Minutes snap(Minutes time) {
    return std::rint(time * 60'000) / 60'000 + 0.0;  // The sum turns -0 into 0.
}

/// When each stay asks for its gate, and how long it then needs it.
class Timetable {
public:
    /// `delays` has each flight's outside delay.
    Timetable(const Schedule& schedule, const Procedures& procedures, std::span<const Minutes> delays);

    [[nodiscard]] Minutes request(std::uint32_t stay) const { return m_needs[stay].request; }
    /// When the aircraft leaves if it takes its gate at `gate_in` and no passenger is late.
    [[nodiscard]] Minutes due(std::uint32_t stay, Minutes gate_in) const {
        return std::max(m_needs[stay].earliest_out, snap(gate_in + m_needs[stay].length));
    }
    /// The first period from `start` on in which the stay fits between the gate's closures. It may be `never`.
    [[nodiscard]] Period open_period(const Gate& gate, std::uint32_t stay, Minutes start) const;

    /// The stays by right to a gate: the earliest request, then the arrival, then the order of the file.
    [[nodiscard]] const std::vector<std::uint32_t>& order() const { return m_order; }
    /// A stay's place in order().
    [[nodiscard]] std::uint32_t rank(std::uint32_t stay) const { return m_needs[stay].rank; }

private:
    struct Need {
        Minutes request{};
        Minutes length{};
        Minutes earliest_out{-never};
        std::uint32_t rank{};
    };

    std::vector<Need> m_needs;
    std::vector<std::uint32_t> m_order;
};

/// longest_idle_plan() by the times of one day.
[[nodiscard]] Plan fill_longest_idle(const Schedule& schedule, const Timetable& timetable, Minutes buffer, Plan plan);

}  // namespace scenario::airport
