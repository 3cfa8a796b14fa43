#pragma once

#include <scenario/formats/rescue.hpp>

#include <array>
#include <filesystem>

#include "formats/io/text/json.hpp"
#include "formats/io/text/output.hpp"

namespace scenario {

[[nodiscard]] Json json_of(const Georeference& place);
[[nodiscard]] Georeference georeference_of(const Json& document, const std::string& file);

enum class Overwrite { no, yes };

/// Throws Error if the folder holds a map that may not be replaced. Call it before any long work.
void check_map_destination(const std::filesystem::path& folder, Overwrite overwrite);

/// Adds the map's files to `outputs`, with crs.json if it has a CRS. Other files in the folder stay.
void write_map_folder(Outputs& outputs, const std::filesystem::path& folder, const MapFolder& content,
                      Overwrite overwrite);

/// The legacy collapse simulator exits without the first, and its start script names the second.
inline constexpr std::array shaking_files{"galpolydata.dat", "shindopolydata.dat"};

/// Adds a shaking file with no polygons, unless the file is there already.
void write_default_shaking(Outputs& outputs, const std::filesystem::path& path);

/// Warns if the folder also holds a map that is not of the kind `written`.
void warn_of_earlier_map(const std::filesystem::path& folder, MapKind written, Reporter& reporter);

}  // namespace scenario
