#pragma once

#include <string>
#include <string_view>

namespace scenario {

/// What a manual gate does not accept, as a StayKind::Trait describes it.
inline constexpr std::string_view unpinned_trait = "a flight that is not pinned";

/// A name as it is compared: in lower case, and without what a spreadsheet does to a number, so `07` and `7.0` are `7`.
[[nodiscard]] std::string loose_name(std::string_view name);

/// What the spellings of one gate have in common: `A1`, `a 1`, `A-01` and full-width `Ａ１` all give `a1`.
[[nodiscard]] std::string gate_key(std::string_view name);

/// What comes before the first digit of its key: `a` for `A-01`.
[[nodiscard]] std::string gate_letters(std::string_view name);

}  // namespace scenario
