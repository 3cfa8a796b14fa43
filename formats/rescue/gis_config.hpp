#pragma once

#include <scenario/diagnostic.hpp>

#include <filesystem>

namespace scenario {

/// Warns if the modern server's gis.cfg for this map redraws materials at random, which defeats a rule that names
/// one. It looks in the map's folder and in `config` beside it.
void warn_of_redrawn_materials(const std::filesystem::path& map_folder, Reporter& reporter);

}  // namespace scenario
