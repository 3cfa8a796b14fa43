// Vector arithmetic for the kernel. Highway includes this once for each instruction set, hence the unusual guard.
#if defined(SCENARIO_CROWD_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCENARIO_CROWD_LANES_INL
#undef SCENARIO_CROWD_LANES_INL
#else
#define SCENARIO_CROWD_LANES_INL
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>

#include "libscenario/crowd/columns.hpp"
#include "libscenario/crowd/order.hpp"

HWY_BEFORE_NAMESPACE();
namespace scenario::crowd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, max_lanes>;
constexpr Floats floats;
constexpr hn::RebindToSigned<Floats> ints;
constexpr hn::RebindToUnsigned<Floats> words;
using V = hn::Vec<Floats>;
using M = hn::Mask<Floats>;

/// A vector of the plane in each lane.
struct V2 {
    V x;
    V y;
};

HWY_INLINE V zero() {
    return hn::Zero(floats);
}

HWY_INLINE V all(float value) {
    return hn::Set(floats, value);
}

HWY_INLINE V2 all(Vec value) {
    return {all(value.x), all(value.y)};
}

HWY_INLINE bool any(M lanes) {
    return !hn::AllFalse(floats, lanes);
}

HWY_INLINE V2 operator+(const V2& a, const V2& b) {
    return {a.x + b.x, a.y + b.y};
}

HWY_INLINE V2 operator-(const V2& a, const V2& b) {
    return {a.x - b.x, a.y - b.y};
}

HWY_INLINE V2 operator*(const V2& a, V factor) {
    return {a.x * factor, a.y * factor};
}

HWY_INLINE V dot(const V2& a, const V2& b) {
    return a.x * b.x + a.y * b.y;
}

HWY_INLINE V cross(const V2& a, const V2& b) {
    return a.x * b.y - a.y * b.x;
}

/// As a picture shows it, with y down.
HWY_INLINE V2 right_of(const V2& heading) {
    return {hn::Neg(heading.y), heading.x};
}

/// Within 0.001% for powers from -20 to 20, and constant beyond them. Highway's own differs between instruction sets.
HWY_INLINE V exponential(V power) {
    const V binary = hn::Min(hn::Max(power, all(-20)), all(20)) * all(1.44269504F);
    // Adding this rounds to a whole number, and leaves it in the lowest bits.
    const V rounder = all(0x1.8p23F);
    const V shifted = binary + rounder;
    const V rest = binary - (shifted - rounder);
    const V fraction =
        all(1) +
        rest * (all(0.69312420F) + rest * (all(0.24022349F) + rest * (all(0.05590643F) + rest * all(0.00967101F))));
    return hn::BitCast(floats, hn::BitCast(words, fraction) + hn::ShiftLeft<23>(hn::BitCast(words, shifted)));
}

/// Two numbers from -1 to 1 for each ID, which depend on nothing but it and the key.
HWY_INLINE V2 uniform_pair(const std::uint32_t* ids, std::uint64_t key) {
    auto bits = hn::Xor(hn::LoadU(words, ids), hn::Set(words, static_cast<std::uint32_t>(key)));
    bits = bits * hn::Set(words, 0x9E3779B1U);
    bits = hn::Xor(bits, hn::ShiftRight<15>(bits)) + hn::Set(words, static_cast<std::uint32_t>(key >> 32U));
    bits = bits * hn::Set(words, 0x85EBCA6BU);
    bits = hn::Xor(bits, hn::ShiftRight<13>(bits)) * hn::Set(words, 0xC2B2AE35U);
    bits = hn::Xor(bits, hn::ShiftRight<16>(bits));
    const V2 halves{hn::ConvertTo(floats, hn::BitCast(ints, hn::ShiftRight<16>(bits))),
                    hn::ConvertTo(floats, hn::BitCast(ints, hn::And(bits, hn::Set(words, 0xFFFFU))))};
    return halves * all(2.0F / 0xFFFF) - V2{all(1), all(1)};
}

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

}  // namespace scenario::crowd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
