#include "tools/quakesim/shaking_options.hpp"

#include <scenario/formats/rescue.hpp>

#include <fmt/core.h>

#include <algorithm>

#include "formats/quake/legacy_files.hpp"
#include "formats/quake/shaking_raster.hpp"
#include "formats/text/numbers.hpp"
#include "libscenario/core/words.hpp"

namespace scenario::cli {
namespace {

constexpr const char* zones_file = "galpolydata.dat";
constexpr const char* choice_advice = "give the peak ground acceleration, such as --pga 0.6, or a file with --shaking";

double acceleration_in_g(std::string_view typed) {
    if (const auto value = parse_number(typed); value > damage::most_acceleration) {
        throw Error{fmt::format("{} g is more than any earthquake has reached", *value),
                    fmt::format("for {0} percent of g write {1:.4g}; for {0} cm/s² write {2:.3g}", *value, *value / 100,
                                *value / 980.665)};
    }
    return number(0, damage::most_acceleration)(typed);
}

/// Where the legacy simulator looks up each building's shaking: at its label, which may lie outside its outline.
std::vector<Point> label_points(const std::filesystem::path& folder, const Town& town) {
    std::vector<Point> points;
    if (town.nodes.empty()) {
        std::ranges::transform(town.buildings, std::back_inserter(points), &Town::Building::position);
        return points;
    }
    const MapFolder content = read_map_folder(folder);
    for (const auto& building : std::get<LegacyMap>(content.map).buildings) {
        points.push_back(building.position.metres());
    }
    return points;
}

}  // namespace

ShakingOptions::ShakingOptions(Tool& tool)
    : m_tool{tool},
      m_pga{tool.optional<double>({"pga", "G", "the peak ground acceleration everywhere, in g"}, acceleration_in_g)},
      m_file{
          tool.optional({"shaking", "FILE", "a GeoTIFF in g, or a galpolydata.dat (default the map's own)"}, text())},
      m_legacy_folder{
          tool.optional({"legacy-files", "DIR", "write the first replication for the legacy simulators"}, text())} {}

void ShakingOptions::check() const {
    if (m_pga) {
        m_tool.refuse({"shaking"}, "and --pga both give the shaking; give one");
    }
}

Shaking ShakingOptions::read(const std::filesystem::path& map_folder, const Town& town) const {
    Shaking shaking;
    if (m_legacy_folder && town.nodes.empty()) {
        throw Error{Location{map_folder}, "--legacy-files needs a legacy map, but this scenario is on a modern one",
                    "convert both with mapconv --to legacy"};
    }
    if (m_pga) {
        shaking.accelerations.assign(town.buildings.size(), *m_pga);
        return shaking;
    }
    shaking.file = m_file.value_or(map_folder / zones_file);
    if (!m_file && !std::filesystem::exists(shaking.file)) {
        throw UsageError{fmt::format("no quake is chosen, and the map has no {}", zones_file), choice_advice};
    }
    const Source source = read_source(shaking.file);
    if (damage::is_tiff(source)) {
        shaking.accelerations = damage::read_shaking_raster(source, town, m_tool.terminal());
        return shaking;
    }
    if (lower_case(std::filesystem::path{shaking.file}.filename().string()).starts_with("shindopolydata")) {
        throw Error{Location{source.name}, "this file has levels of intensity, not of acceleration",
                    fmt::format("name the {} beside it", zones_file)};
    }
    shaking.zones = damage::read_galpolydata(source, m_tool.terminal());
    if (shaking.zones.empty()) {
        throw Error{Location{source.name, 1}, "no quake is chosen: this file has no polygons", choice_advice};
    }
    const auto levels = damage::levels_at(shaking.zones, label_points(map_folder, town));
    const auto outside = static_cast<std::size_t>(std::ranges::count(levels, std::optional<int>{}));
    if (outside > 0 && outside == levels.size()) {
        throw Error{Location{source.name}, "these polygons miss the map: no building lies in any of them",
                    "their vertices are in the map's millimetres; check that the file belongs to this map"};
    }
    if (outside > 0) {
        m_tool.terminal().note({source.name},
                               fmt::format("no polygon covers {}, where the shaking is level 0 ({:.2f} g)",
                                           counted(outside, "building"), damage::acceleration_of(0)));
    }
    for (const auto level : levels) {
        shaking.accelerations.push_back(damage::acceleration_of(level.value_or(0)));
    }
    return shaking;
}

void ShakingOptions::write_legacy_files(const std::filesystem::path& map_folder, const Town& town,
                                        const Shaking& shaking, const damage::Damage& damage) const {
    const std::filesystem::path folder = *m_legacy_folder;
    Outputs& outputs = m_tool.outputs();
    outputs.create_folder(folder);
    damage::write_blockades(outputs.open(folder / "blockades.lst"), town, damage);
    std::error_code absent;
    const bool is_in_place = std::filesystem::equivalent(shaking.file, folder / zones_file, absent);
    const auto zones = !shaking.zones.empty() ? shaking.zones
                                              : damage::zones_for(shaking.accelerations, label_points(map_folder, town),
                                                                  bounding_box(town));
    if (!is_in_place) {
        damage::write_galpolydata(outputs.open(folder / zones_file), zones);
    }
    if (const auto path = folder / "shindopolydata.dat"; !is_in_place || !exists(path)) {
        damage::write_shindopolydata(outputs.open(path), zones);
    }
    if (m_pga) {
        m_tool.terminal().note({folder / zones_file},
                               fmt::format("its levels are 0.1 g apart, and the nearest to {} g is {:.3f} g", *m_pga,
                                           damage::acceleration_of(damage::level_of(*m_pga))));
    }
}

}  // namespace scenario::cli
