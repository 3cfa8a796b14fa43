#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formats/town/gis/gis.hpp"
#include "formats/town/rescue/map_folder.hpp"
#include "tools/common/cli/tool.hpp"

namespace scenario::mapconv {

/// A map on its way from INPUT to OUTPUT.
struct Job {
    std::string input;
    std::optional<std::filesystem::path> folder;  ///< If INPUT is a map.
    MapFolder content;
    PlaceDetails details;
    std::vector<conversion::Finding> findings;
    std::optional<std::string> output_crs;
    std::optional<Scenario> scenario;
    std::vector<gis::JoinedTable> joined;
    /// How to read INPUT's tables again. It is null unless `details` have new residents or districts.
    std::shared_ptr<TableSettings> updated_tables;

    [[nodiscard]] Town town() const;
};

void write_map(cli::Tool& tool, Job& job, const std::filesystem::path& folder, MapKind kind, Overwrite overwrite);

void write_layers(cli::Tool& tool, const Job& job, const std::filesystem::path& path, const gis::Format& format);

}  // namespace scenario::mapconv
