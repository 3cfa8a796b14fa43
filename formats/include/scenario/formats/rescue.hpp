#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>
#include <scenario/town.hpp>

#include <filesystem>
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

enum class MapKind { legacy, modern };

struct MapFolder {
    std::variant<LegacyMap, ModernMap> map;
    /// From crs.json. Without that file the CRS is empty, and a legacy map's origin is the one in its header.
    Georeference georeference;
};

/// Whether the folder has a file of a legacy or a modern map.
[[nodiscard]] bool holds_map(const std::filesystem::path& folder);

/// Reads the three .bin files or map.gml. `preferred` decides in a folder that has both.
[[nodiscard]] MapFolder read_map_folder(const std::filesystem::path& folder, MapKind preferred = MapKind::legacy);

/// The places of the map in a folder. It warns if a simulator would refuse the map.
[[nodiscard]] Town read_town(const std::filesystem::path& folder, Reporter& reporter,
                             MapKind preferred = MapKind::legacy);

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

struct TownScenario {
    Town town;
    Scenario scenario;
};

/// A scenario with the map that it is for: in a folder with both kinds, scenario.xml goes with map.gml.
[[nodiscard]] TownScenario read_town_scenario(const std::filesystem::path& folder, const Source& scenario,
                                              Reporter& reporter, Civilians civilians = Civilians::read);

/// `command` holds the words of the command that makes the file again, for a comment at its head; it may be empty.
/// It warns of fixtures that the format cannot hold.
void write_scenario(std::ostream& out, const Scenario& scenario, ScenarioFormat format,
                    const std::vector<std::string>& command, Reporter& reporter);

}  // namespace scenario
