#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>
#include <scenario/quake.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The files of an earthquake. usual_fragility() and the rasters need GDAL, and are in scenario::formats_quake_raster.

namespace scenario::quake {

/// The table of examples/fragility for `kobe` or `hazus`, and nothing for another name. `kobe` has Hazus's types too,
/// for the buildings whose structure is known.
[[nodiscard]] std::optional<FragilityTable> shipped_fragility_table(std::string_view name);

/// Reads a table with a row for each type, code level and state. Throws Error for one that cannot be right.
[[nodiscard]] FragilityTable read_fragility_table(const Source& source, Reporter& reporter);

/// The shipped table that suits a town: `hazus` if its CRS puts it outside Japan, and otherwise `kobe`.
[[nodiscard]] std::string usual_fragility(const Town& town);

[[nodiscard]] bool is_tiff(const Source& source);

/// The value of a GeoTIFF's cell at each building, converted to g from the unit that its band states. Throws Error if a
/// building has none, or the band cannot be peak ground acceleration.
[[nodiscard]] std::vector<double> read_shaking_raster(const Source& source, const Town& town, Reporter& reporter);

/// Reads quakesim's table from a file, or from standard input for `-`. It gives the replications in rising order, and
/// at least one. Without a `scenario`, the rows of people are passed over. Throws Error for a bad row, and for a table
/// that is cut short or of another map or scenario.
[[nodiscard]] std::vector<Damage> read_damage_table(const std::string& path, const Town& town, const Scenario* scenario,
                                                    Reporter& reporter,
                                                    const std::shared_ptr<TableSettings>& settings = {});

/// The same for a table that is in memory.
[[nodiscard]] std::vector<Damage> read_damage_table(const Source& source, const Town& town, const Scenario* scenario,
                                                    Reporter& reporter);

}  // namespace scenario::quake
