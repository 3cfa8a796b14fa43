#pragma once

#include <scenario/formats/rescue.hpp>

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "formats/gis/tags.hpp"
#include "formats/text/output.hpp"
#include "libscenario/conversion/survey.hpp"

// Maps from and to the vector files of a GIS.

namespace scenario {

struct GisOptions {
    /// The CRS of a source that states none. For any other source, the CRS that the map is to have.
    std::optional<std::string> crs;
    std::optional<Box> bbox;  ///< In the source's own coordinates.
    std::optional<std::string> roads_file;
    std::optional<std::string> buildings_layer;
    std::optional<std::string> roads_layer;
    TagRules rules;
};

struct GisMap {
    MapFolder content;  ///< A legacy map.
    std::vector<Finding> findings;
};

/// Reads a file, `-`, or a folder of files. What write_gis() made of a legacy map comes back as that map.
[[nodiscard]] GisMap read_gis(const std::string& path, const GisOptions& options, Reporter& reporter);

/// A GDAL driver that write_gis() can use.
struct GisFormat {
    std::string driver;
    std::string extension;
    bool one_file{};  ///< Otherwise each layer is a file in a folder.
    std::vector<std::string> dataset_options;
    std::vector<std::string> layer_options;
    bool in_degrees{};  ///< Whether its readers expect longitude and latitude.
};

[[nodiscard]] const std::vector<GisFormat>& gis_formats();

inline constexpr std::array gis_layer_names{"buildings", "roads", "nodes", "people"};

struct GisExport {
    const MapFolder& content;
    const std::optional<Scenario>& scenario;
    std::optional<std::string> crs;  ///< Of the output, where that is not the map's own.
};

/// Adds the layers `buildings`, `roads`, `nodes` (of a legacy map) and `people` (of a scenario) to `outputs`.
void write_gis(Outputs& outputs, const std::filesystem::path& path, const GisFormat& format, const GisExport& map,
               Reporter& reporter);

/// Places a map that has no CRS in the one that the user names. Throws Error unless that is a grid in metres.
[[nodiscard]] Georeference georeference_in(const MapFolder& content, const std::string& crs);

}  // namespace scenario
