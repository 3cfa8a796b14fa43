#pragma once

#include <scenario/diagnostic.hpp>

#include <filesystem>
#include <optional>

#include "formats/town/rescue/map_folder.hpp"
#include "libscenario/town/population/difficulty.hpp"

namespace scenario {

// The modern server's config for a map is in the map's folder, or in `config` within it or beside it.

/// Absent if the map has no config with a collapse.cfg and a misc.cfg. Throws Error for a missing or wrong value.
[[nodiscard]] std::optional<population::ServerQuake> read_server_quake(const std::filesystem::path& map_folder);

/// Warns if the config redraws materials at random, which defeats a rule that names one.
void warn_of_redrawn_materials(const std::filesystem::path& map_folder, Reporter& reporter);

/// Adds to `outputs` a copy of the server's config folder, as `folder`/config. The copy reads `folder`/map, and takes
/// floors and materials as that map has them.
void write_server_config(Outputs& outputs, std::filesystem::path config, const std::filesystem::path& folder,
                         Overwrite overwrite);

}  // namespace scenario
