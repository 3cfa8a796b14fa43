#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>
#include <scenario/quake/damage.hpp>
#include <scenario/town/places.hpp>

#include <ostream>
#include <string_view>
#include <vector>

#include "libscenario/town/quake/shaking.hpp"

// The files of the legacy collapse and blockade simulators.

namespace scenario::quake {

[[nodiscard]] std::vector<ShakingZone> read_galpolydata(const Source& source, Reporter& reporter);
void write_galpolydata(std::ostream& out, const std::vector<ShakingZone>& zones);

/// The same zones with levels from 1 to 4, which no simulator reads.
void write_shindopolydata(std::ostream& out, std::vector<ShakingZone> zones);

/// Whether one of the three files has no polygon or blockade, as those of a new map have none.
[[nodiscard]] bool is_without_quake(std::string_view bytes);

/// blockades.lst, for a legacy map. A road that is blocked to walkers is blocked over its whole width.
void write_blockades(std::ostream& out, const Town& town, const Damage& damage);

}  // namespace scenario::quake
