#pragma once

#include <scenario/formats/rescue.hpp>
#include <scenario/town/places.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "formats/io/text/json.hpp"
#include "formats/town/quake/report.hpp"
#include "libscenario/town/quake/shaking.hpp"

namespace scenario::cli {

struct ShakenMap {
    std::filesystem::path folder;
    Town town;
    /// Where the legacy simulator looks up each building's shaking: at its label, which may lie outside its outline.
    std::vector<Point> labels;
    /// For a table of points, which has neither folder nor labels: the longitude and the latitude of each.
    std::vector<Point> sites;
};

[[nodiscard]] ShakenMap read_shaken_map(const std::filesystem::path& folder, MapKind preferred);

struct Shaking {
    std::vector<double> accelerations;      ///< At each building, in g.
    std::string file;                       ///< That of --shaking, or the map's own.
    std::vector<quake::ShakingZone> zones;  ///< If the file has any.
    std::optional<quake::QuakeStudy::Earthquake> earthquake;
    Json assumed = Json::object();
};

}  // namespace scenario::cli
