#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>

#include <optional>
#include <string_view>

#include "libscenario/town/quake/fragility.hpp"

namespace scenario::quake {

/// The table of examples/fragility for `kobe` or `hazus`, and nothing for another name. `kobe` has Hazus's types too,
/// for the buildings whose structure is known.
[[nodiscard]] std::optional<FragilityTable> shipped_fragility_table(std::string_view name);

/// Reads a table with a row for each type, code level and state. Throws Error for one that cannot be right.
[[nodiscard]] FragilityTable read_fragility_table(const Source& source, Reporter& reporter);

}  // namespace scenario::quake
