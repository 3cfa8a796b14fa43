#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>
#include <scenario/town.hpp>
#include <scenario/town/places.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

// buildings.csv and roads.csv, the optional tables beside a map.

namespace scenario {

class Table;

inline constexpr const char* buildings_table_file = "buildings.csv";
inline constexpr const char* roads_table_file = "roads.csv";

/// Reads whichever of the two tables the folder has. Throws Error for a bad row, or an ID that the town lacks.
[[nodiscard]] PlaceDetails read_place_details(const std::filesystem::path& folder, const Town& town, Reporter& reporter,
                                              const std::shared_ptr<TableSettings>& settings = {});

/// Each lays a table with `id` and any other columns of the map's own over the town's details. An empty cell changes
/// nothing.
void read_building_changes(const Source& source, Town& town, Reporter& reporter);
void read_road_changes(const Source& source, Town& town, Reporter& reporter);

/// What any table of buildings says for an earthquake: the structure, `code` and `vs30`.
class QuakeColumns {
public:
    /// The table must outlive it.
    QuakeColumns(const Table& table, std::optional<std::size_t> structure);

    /// An empty cell changes nothing.
    void read(std::size_t row, BuildingDetails& building) const;

private:
    const Table& m_table;
    std::optional<std::size_t> m_structure;
    std::optional<std::size_t> m_code;
    std::optional<std::size_t> m_vs30;
};

/// `id,source,name,use,structure`, then `residents` and `district` if any building has them.
void write_buildings_table(std::ostream& out, const PlaceDetails& details);

/// `id,source,name,level,walkable`, then `residents`, `district` and `width` if any road has them.
void write_roads_table(std::ostream& out, const PlaceDetails& details);

/// Each copies the table that `details` were read from, with their residents and districts. Its other cells stay.
void update_buildings_table(std::ostream& out, const PlaceDetails& details,
                            const std::shared_ptr<TableSettings>& settings);
void update_roads_table(std::ostream& out, const PlaceDetails& details, const std::shared_ptr<TableSettings>& settings);

}  // namespace scenario
