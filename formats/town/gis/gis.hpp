#pragma once

#include <scenario/formats/rescue.hpp>

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/io/table/settings.hpp"
#include "formats/io/text/output.hpp"
#include "formats/town/gis/joined_table.hpp"
#include "formats/town/gis/tags.hpp"
#include "libscenario/town/conversion/survey.hpp"

// Maps from and to the vector files of a GIS.

namespace scenario::gis {

struct ReadOptions {
    /// The CRS of a source that states none. For any other source, the CRS that the map is to have.
    std::optional<std::string> crs;
    std::optional<Box> bbox;  ///< In the source's own coordinates.
    std::optional<std::string> roads_file;
    std::optional<std::string> buildings_layer;
    std::optional<std::string> roads_layer;
    TagRules rules;
    bool needs_buildings{true};  ///< Otherwise the source may have roads alone.
};

struct ReadMap {
    MapFolder content;  ///< A legacy map.
    PlaceDetails details;
    std::vector<Finding> findings;
};

/// Reads a file, `-`, or a folder or an archive of files. What write_map() made of a legacy map comes back as that map.
[[nodiscard]] ReadMap read_map(const std::string& path, const ReadOptions& options, Reporter& reporter);

/// A GIS file that says something of the ground that a map lies on.
struct ZoneFile {
    std::string path;
    std::optional<std::string> field;       ///< The one to read, if the user names it.
    std::shared_ptr<TableSettings> tables;  ///< Its encoding also serves the text of a GIS file. Not null.
};

/// Sets the `residents` of the town's details from polygons, points, a table of points or a raster of counts.
void add_residents(const ZoneFile& file, Town& town, Reporter& reporter);

/// Sets the `district` of the town's details from named polygons.
void add_districts(const ZoneFile& file, Town& town, Reporter& reporter);

/// A GDAL driver that write_map() can use.
struct Format {
    std::string driver;
    std::string extension;
    bool one_file{};  ///< Otherwise each layer is a file in a folder.
    std::vector<std::string> dataset_options;
    std::vector<std::string> layer_options;
    bool in_degrees{};  ///< Whether its readers expect longitude and latitude.
};

[[nodiscard]] const std::vector<Format>& formats();

inline constexpr std::array exported_layers{"buildings", "roads", "nodes", "people"};

struct Export {
    const MapFolder& content;
    const PlaceDetails& details;
    const std::optional<Scenario>& scenario;
    std::optional<std::string> crs;  ///< Of the output, where that is not the map's own.
    std::span<const JoinedTable> joined;
};

/// Adds the layers `buildings`, `roads`, `nodes` (of a legacy map) and `people` (of a scenario) to `outputs`.
void write_map(Outputs& outputs, const std::filesystem::path& path, const Format& format, const Export& map,
               Reporter& reporter);

/// Places a map that has no CRS in the one that the user names. Throws Error unless that is a grid in metres.
[[nodiscard]] Georeference georeference_in(const MapFolder& content, const std::string& crs);

}  // namespace scenario::gis
