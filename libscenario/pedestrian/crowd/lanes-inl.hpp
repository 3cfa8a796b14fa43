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

#include "libscenario/pedestrian/crowd/columns.hpp"
#include "libscenario/pedestrian/crowd/walls.hpp"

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

HWY_INLINE V clamped(V value, float low, float high) {
    return hn::Min(hn::Max(value, all(low)), all(high));
}

HWY_INLINE V negated_if(M lanes, V value) {
    return hn::IfThenElse(lanes, hn::Neg(value), value);
}

/// The least of some lanes, in every lane.
HWY_INLINE V least_of(M lanes, V value) {
    return hn::MinOfLanes(floats, hn::IfThenElse(lanes, value, all(1e30F)));
}

HWY_INLINE V most_of(M lanes, V value) {
    return hn::MaxOfLanes(floats, hn::IfThenElse(lanes, value, all(-1e30F)));
}

/// Within 0.02% for powers from -30 to 30, and constant beyond them. Highway's Exp differs between instruction sets.
HWY_INLINE V power_of_two(V power) {
    const V bounded = clamped(power, -30, 30);
    // Adding this rounds to a whole number, and leaves it in the lowest bits.
    const V rounder = all(0x1.8p23F);
    const V shifted = bounded + rounder;
    const V rest = bounded - (shifted - rounder);
    const V fraction = (all(1) + rest * all(0.69328293F)) + rest * rest * (all(0.24221097F) + rest * all(0.05500893F));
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

}  // namespace scenario::crowd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
