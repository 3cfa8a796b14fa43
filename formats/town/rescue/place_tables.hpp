#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>
#include <scenario/town.hpp>
#include <scenario/town/places.hpp>

#include <filesystem>
#include <memory>
#include <ostream>
#include <string>
#include <vector>

// buildings.csv and roads.csv, the optional tables beside a map.

namespace scenario {

inline constexpr const char* buildings_table_file = "buildings.csv";
inline constexpr const char* roads_table_file = "roads.csv";

/// Reads whichever of the two tables the folder has. Throws Error for a bad row, or an ID that the town lacks.
[[nodiscard]] PlaceDetails read_place_details(const std::filesystem::path& folder, const Town& town, Reporter& reporter,
                                              const std::shared_ptr<TableSettings>& settings = {});

/// `id,source,name,use,structure`, then `residents` and `district` if any building has them.
void write_buildings_table(std::ostream& out, const PlaceDetails& details);

/// `id,source,name,level,walkable`, then `residents` and `district` if any road has them.
void write_roads_table(std::ostream& out, const PlaceDetails& details);

/// Each copies the table that `details` were read from, with their residents and districts. Its other cells stay.
void update_buildings_table(std::ostream& out, const PlaceDetails& details,
                            const std::shared_ptr<TableSettings>& settings);
void update_roads_table(std::ostream& out, const PlaceDetails& details, const std::shared_ptr<TableSettings>& settings);

}  // namespace scenario
