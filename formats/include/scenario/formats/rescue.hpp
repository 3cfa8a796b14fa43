#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>
#include <scenario/town.hpp>

#include <filesystem>
#include <memory>
#include <ostream>
#include <string>
#include <variant>
#include <vector>

// RoboCupRescue's maps and scenarios. Every reader throws Error for a file that it cannot take.

namespace scenario {

/// Checks each file on its own, and not the references between them.
[[nodiscard]] LegacyMap read_legacy_map(const Source& nodes, const Source& roads, const Source& buildings);

/// A map that was read comes out as the same bytes.
void write_legacy_map(std::ostream& nodes, std::ostream& roads, std::ostream& buildings, const LegacyMap& map);

[[nodiscard]] ModernMap read_map_gml(const Source& source);

/// Points are rounded to millimetres, and those that then coincide become one node.
void write_map_gml(std::ostream& out, const ModernMap& map);

struct MapFolder {
    std::variant<LegacyMap, ModernMap> map;
    /// From crs.json. Without that file the CRS is empty, and a legacy map's origin is the one in its header.
    Georeference georeference;
};

/// Whether the folder has a file of a legacy or a modern map.
[[nodiscard]] bool holds_map(const std::filesystem::path& folder);

/// Reads the three .bin files or map.gml. `preferred` decides in a folder that has both.
[[nodiscard]] MapFolder read_map_folder(const std::filesystem::path& folder, MapKind preferred = MapKind::legacy);

/// With its georeference, and without details.
[[nodiscard]] Town make_town(const MapFolder& content);

/// The places of the map in a folder, with the details of its buildings.csv and roads.csv. It warns if a simulator
/// would refuse the map. `tables` is as in Source.
[[nodiscard]] Town read_town(const std::filesystem::path& folder, Reporter& reporter,
                             MapKind preferred = MapKind::legacy, const std::shared_ptr<TableSettings>& tables = {});

enum class ScenarioFormat {
    gisini,      ///< The flat dialect.
    gisini_old,  ///< The sectioned dialect of 0.4x.
    xml,         ///< scenario.xml.
};

[[nodiscard]] ScenarioFormat scenario_format(const Source& source);

enum class Civilians { read, skip };

/// Reads any of the three formats, and checks each entry against the town.
[[nodiscard]] Scenario read_scenario(const Source& source, const Town& town, Reporter& reporter,
                                     Civilians civilians = Civilians::read);

/// Reads a scenario whose map is not at hand. No place is checked, and no civilian is marked as indoors.
[[nodiscard]] Scenario read_scenario(const Source& source, Reporter& reporter);

/// The kind of map that a scenario is for, in a folder with both: scenario.xml goes with map.gml.
[[nodiscard]] MapKind map_kind_of(const Source& scenario);

/// `command` holds the words of the command that makes the file again, for a comment at its head; it may be empty.
/// It warns of fixtures that the format cannot hold.
void write_scenario(std::ostream& out, const Scenario& scenario, ScenarioFormat format,
                    const std::vector<std::string>& command, Reporter& reporter);

}  // namespace scenario
