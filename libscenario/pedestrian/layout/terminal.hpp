#pragma once

#include <scenario/layout.hpp>

#include <cstdint>

namespace scenario::layout {

enum class TerminalForm {
    linear,     ///< One straight concourse along the hall.
    pier,       ///< Parallel piers that stand out from the hall.
    satellite,  ///< Concourses out on the apron, strung on one passage from the hall.
};

inline constexpr int most_generated_gates = 500;

/// A terminal with a scale, an entrance, an exit, checkpoints, and seats and a plane at each gate. Its colours and
/// sizes suit the default legend. The seed picks the shops, and leaves the walls and gates as they are.
[[nodiscard]] Layout generate_terminal(TerminalForm form, int gate_count, std::uint64_t seed);

}  // namespace scenario::layout
