#pragma once

#include <scenario/town/places.hpp>

#include <string>

namespace scenario::quake {

/// The shipped table that suits a town: `hazus` if its CRS puts it outside Japan, and otherwise `kobe`.
[[nodiscard]] std::string usual_fragility(const Town& town);

}  // namespace scenario::quake
