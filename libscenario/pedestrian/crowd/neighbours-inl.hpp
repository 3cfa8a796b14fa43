// How the kernel finds neighbours. Highway includes this once for each instruction set, hence the unusual guard.
#if defined(SCENARIO_CROWD_NEIGHBOURS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCENARIO_CROWD_NEIGHBOURS_INL
#undef SCENARIO_CROWD_NEIGHBOURS_INL
#else
#define SCENARIO_CROWD_NEIGHBOURS_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "libscenario/pedestrian/crowd/columns.hpp"
#include "libscenario/pedestrian/crowd/lanes-inl.hpp"
#include "libscenario/pedestrian/crowd/order.hpp"

HWY_BEFORE_NAMESPACE();
namespace scenario::crowd::HWY_NAMESPACE {

/// The first row from `row` on whose key is at least `key`. It is quick if that is near.
HWY_INLINE std::size_t first_at_least(const Key* keys, std::size_t row, Key key) {
    const std::size_t lanes = hn::Lanes(ints);
    const auto bound = hn::Set(ints, key);
    for (;;) {
        const std::size_t below = hn::CountTrue(ints, hn::LoadU(ints, keys + row) < bound) +
                                  hn::CountTrue(ints, hn::LoadU(ints, keys + row + lanes) < bound);
        row += below;
        if (below < 2 * lanes) {
            return row;
        }
    }
}

struct Run {
    std::size_t begin{};
    std::size_t end{};
};

/// Finds the runs of rows that hold everybody in range of a block, for one block after another.
class Windows {
public:
    Windows(const Order& order, float range, std::size_t first_row)
        : m_keys{order.keys()}, m_stride{order.strips().stride()}, m_span{order.strips().span(range)} {
        for (int strip = 0; strip < 3; ++strip) {
            const Key low = m_keys[first_row] + (strip - 1) * m_stride - m_span;
            const std::size_t row = std::lower_bound(m_keys, m_keys + order.sorted(), low) - m_keys;
            m_runs[strip] = {row, row};
        }
    }

    /// They rise, and do not overlap.
    HWY_INLINE std::array<Run, 3> around(std::size_t first_row, std::size_t last_row) {
        std::array<Run, 3> runs;
        std::size_t covered = 0;
        for (int strip = 0; strip < 3; ++strip) {
            const Key shift = (strip - 1) * m_stride;
            Run& run = m_runs[strip];
            run.begin = first_at_least(m_keys, run.begin, m_keys[first_row] + shift - m_span);
            run.end = first_at_least(m_keys, run.end, m_keys[last_row] + shift + m_span);
            runs[strip] = {std::max(run.begin, covered), run.end};
            covered = run.end;
        }
        return runs;
    }

private:
    const Key* m_keys;
    Key m_stride;
    Key m_span;
    std::array<Run, 3> m_runs;
};

/// For each byte, the places of the bits that are set in it.
inline constexpr auto set_bits = [] {
    std::array<std::array<std::int32_t, 8>, 256> places{};
    for (unsigned byte = 0; byte < places.size(); ++byte) {
        for (unsigned rest = byte, count = 0; rest != 0; rest &= rest - 1) {
            places[byte][count++] = std::countr_zero(rest);
        }
    }
    return places;
}();

/// Picks the rows that a block might feel: those in its box.
struct Sieve {
    /// Stores those of the first vector of the run, and gives their number.
    HWY_INLINE std::size_t sift(const Motions& motions, Run run, std::int32_t* rows) const {
        const auto load = [&](Motion column) HWY_ATTR { return hn::LoadU(floats, motions[column] + run.begin); };
        const V2 at{load(Motion::x), load(Motion::y)};
        const M in_box = hn::And(hn::And(at.x > low.x, at.x < high.x), hn::And(at.y > low.y, at.y < high.y));
        const auto first = hn::Set(ints, static_cast<std::int32_t>(run.begin));
        const auto numbers = first + hn::Iota(ints, 0);
        const auto picked =
            hn::And(hn::RebindMask(ints, in_box), numbers < hn::Set(ints, static_cast<std::int32_t>(run.end)));
        if constexpr (hn::MaxLanes(ints) == 8) {
            // With eight lanes, Highway 1.0's Compress copies its table to the stack at each call.
            std::array<std::uint8_t, 8> bits;
            hn::StoreMaskBits(ints, picked, bits.data());
            hn::StoreU(first + hn::LoadU(ints, set_bits[bits[0]].data()), ints, rows);
        } else {
            hn::StoreU(hn::Compress(numbers, picked), ints, rows);
        }
        return hn::CountTrue(ints, picked);
    }

    V2 low;
    V2 high;
};

}  // namespace scenario::crowd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
