#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>
#include <scenario/quake.hpp>
#include <scenario/quake/rupture.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The files of an earthquake. usual_fragility(), building_sites() and the rasters need GDAL, and are in
// scenario::formats_quake_raster.

namespace scenario::quake {

/// The table of examples/fragility for `kobe` or `hazus`, and nothing for another name. `kobe` has Hazus's types too,
/// for the buildings whose structure is known.
[[nodiscard]] std::optional<FragilityTable> shipped_fragility_table(std::string_view name);

/// Reads a table with a row for each type, code level and state. Throws Error for one that cannot be right.
[[nodiscard]] FragilityTable read_fragility_table(const Source& source, Reporter& reporter);

/// The shipped table that suits a town: `hazus` if its CRS puts it outside Japan, and otherwise `kobe`.
[[nodiscard]] std::string usual_fragility(const Town& town);
/// The same for a longitude and a latitude.
[[nodiscard]] std::string usual_fragility(Point site);

/// The longitude and the latitude of each building. Empty if the town has no place on the earth.
[[nodiscard]] std::vector<Point> building_sites(const Town& town);

/// Buildings as points, with no streets.
struct Exposure {
    Town town;
    Scenario scenario;         ///< The people in them.
    std::vector<Point> sites;  ///< The longitude and the latitude of each.
};

/// Reads a table `lon,lat,structure`, with optional `id`, `name`, `code`, `vs30`, `floors`, `people` and `district`.
[[nodiscard]] Exposure read_exposure(const Source& source, Reporter& reporter);

/// What a user gives in place of a rupture file's own.
struct RuptureChoices {
    std::optional<double> magnitude;
    std::optional<Mechanism> mechanism;
};

/// Reads ShakeMap's rupture.json, or other GeoJSON with a fault. It checks the magnitude.
[[nodiscard]] Rupture read_rupture(const Source& source, const RuptureChoices& choices, Reporter& reporter);

/// Throws Error if the equation does not hold for this magnitude.
void check_magnitude(const Rupture& rupture, const Location& where);

/// Whether it looks like a GeoTIFF, a .flt file, ShakeMap's grid.xml, or an archive that may hold one.
[[nodiscard]] bool is_shaking_raster(const Source& source);

/// The value of such a file's cell at each building, converted to g from the unit that it states. Throws Error if a
/// building has none, or the file cannot be of peak ground acceleration.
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
