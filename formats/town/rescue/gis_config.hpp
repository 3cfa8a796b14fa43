#pragma once

#include <scenario/diagnostic.hpp>

#include <filesystem>

#include "formats/town/rescue/map_folder.hpp"

namespace scenario {

/// Warns if the modern server's gis.cfg for this map redraws materials at random, which defeats a rule that names
/// one. It looks in the map's folder and in `config` beside it.
void warn_of_redrawn_materials(const std::filesystem::path& map_folder, Reporter& reporter);

/// Adds to `outputs` a copy of the server's config folder, as `folder`/config. The copy reads `folder`/map, and takes
/// floors and materials as that map has them.
void write_server_config(Outputs& outputs, std::filesystem::path config, const std::filesystem::path& folder,
                         Overwrite overwrite);

}  // namespace scenario
