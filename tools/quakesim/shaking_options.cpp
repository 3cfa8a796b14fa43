#include "tools/quakesim/shaking_options.hpp"

#include <scenario/formats/quake.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "formats/io/text/input.hpp"
#include "formats/io/text/numbers.hpp"
#include "formats/town/quake/legacy_files.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::cli {
namespace {

constexpr const char* zones_file = "galpolydata.dat";
constexpr const char* choice_advice =
    "give the peak ground acceleration, such as --pga 0.6; a ShakeMap with --shaking; or --magnitude and --epicentre";

double acceleration_in_g(std::string_view typed) {
    if (const auto value = parse_number(typed); value > quake::most_acceleration) {
        throw Error{fmt::format("{} g is over the limit of {} g, which no earthquake has reached", *value,
                                quake::most_acceleration),
                    fmt::format("for {0} percent of g write {1:.4g}; for {0} cm/s² write {2:.3g}", *value, *value / 100,
                                *value / 980.665)};
    }
    return number(0, quake::most_acceleration)(typed);
}

}  // namespace

ShakingOptions::ShakingOptions(Tool& tool)
    : m_tool{tool},
      m_pga{tool.optional<double>({"pga", "G", "the peak ground acceleration everywhere, in g"}, acceleration_in_g)},
      m_file{tool.optional({"shaking", "FILE", "a ShakeMap, a GeoTIFF, or a galpolydata.dat (default the map's own)"},
                           text())},
      m_rupture{tool},
      m_legacy_folder{
          tool.optional({"legacy-files", "DIR", "write the first replication for the legacy simulators"}, text())},
      m_overwrite{tool.flag("overwrite", "let those files replace a map's own")} {}

void ShakingOptions::check() const {
    m_rupture.check();
    if (!m_legacy_folder) {
        m_tool.refuse({"overwrite"}, "needs --legacy-files DIR");
    }
    if (m_pga) {
        m_tool.refuse({"shaking"}, "and --pga both give the shaking; give one");
    }
}

Shaking ShakingOptions::read(const ShakenMap& map) const {
    Shaking shaking;
    if (m_legacy_folder && map.town.kind == MapKind::modern) {
        throw Error{Location{map.folder}, "--legacy-files needs a legacy map, but this scenario is on a modern one",
                    "convert both with mapconv --to legacy"};
    }
    if (m_pga) {
        shaking.accelerations.assign(map.town.buildings.size(), *m_pga);
        return shaking;
    }
    if (m_rupture.are_given()) {
        return m_rupture.read(map);
    }
    if (!m_file && !map.sites.empty()) {
        throw UsageError{"no quake is chosen", choice_advice};
    }
    shaking.file = m_file.value_or(map.folder / zones_file);
    if (!m_file && !std::filesystem::exists(shaking.file)) {
        throw UsageError{fmt::format("no quake is chosen, and the map has no {}", zones_file), choice_advice};
    }
    const Source source = read_source(shaking.file);
    if (quake::is_shaking_raster(source)) {
        shaking.accelerations = quake::read_shaking_raster(source, map.town, m_tool.terminal());
        return shaking;
    }
    if (trim(source.bytes).starts_with('{') || lower_case(source.name).ends_with(".hdr") || !map.sites.empty()) {
        throw Error{Location{source.name}, "this is no grid.xml, raster.zip, .flt file or GeoTIFF",
                    "name one of those; a rupture.json goes with --rupture"};
    }
    if (lower_case(std::filesystem::path{shaking.file}.filename().string()).starts_with("shindopolydata")) {
        throw Error{Location{source.name}, "this file has levels of intensity, not of acceleration",
                    fmt::format("name the {} beside it", zones_file)};
    }
    shaking.zones = quake::read_galpolydata(source, m_tool.terminal());
    if (shaking.zones.empty()) {
        throw Error{Location{source.name, 1}, "no quake is chosen: this file has no polygons", choice_advice};
    }
    const auto levels = quake::levels_at(shaking.zones, map.labels);
    const auto outside = static_cast<std::size_t>(std::ranges::count(levels, std::optional<int>{}));
    if (outside > 0 && outside == levels.size()) {
        throw Error{Location{source.name}, "these polygons miss the map: no building lies in any of them",
                    "their vertices are in the map's millimetres; check that the file belongs to this map"};
    }
    if (outside > 0) {
        m_tool.terminal().note({source.name},
                               fmt::format("no polygon covers {}, where the shaking is level 0 ({:.2f} g)",
                                           counted(outside, "building"), quake::acceleration_of(0)));
    }
    for (const auto level : levels) {
        shaking.accelerations.push_back(quake::acceleration_of(level.value_or(0)));
    }
    return shaking;
}

void ShakingOptions::write_legacy_file(const char* name, const std::function<void(std::ostream&)>& write) const {
    const std::filesystem::path path = std::filesystem::path{*m_legacy_folder} / name;
    std::ostringstream text;
    write(text);
    if (!m_overwrite && holds_map(*m_legacy_folder) && is_regular_file(path)) {
        const std::string old = read_source(path, SIZE_MAX, EmptyInput::accept).bytes;
        if (old != text.view() && !quake::is_without_quake(old)) {
            throw Error{Location{path}, "this file holds the map's own earthquake",
                        "--overwrite replaces it; or name another folder with --legacy-files"};
        }
    }
    m_tool.outputs().allow_replacing(path);
    m_tool.outputs().open(path) << text.view();
}

void ShakingOptions::write_legacy_files(const ShakenMap& map, const Shaking& shaking, double factor,
                                        const quake::Damage& damage) const {
    const std::filesystem::path folder = *m_legacy_folder;
    m_tool.outputs().create_folder(folder);
    write_legacy_file("blockades.lst", [&](std::ostream& out) { quake::write_blockades(out, map.town, damage); });
    std::error_code absent;
    const bool is_in_place = std::filesystem::equivalent(shaking.file, folder / zones_file, absent);
    std::vector<double> accelerations = shaking.accelerations;
    std::ranges::for_each(accelerations, [&](double& each) { each *= factor; });
    const auto zones =
        !shaking.zones.empty() ? shaking.zones : quake::zones_for(accelerations, map.labels, bounding_box(map.town));
    if (!is_in_place) {
        write_legacy_file(zones_file, [&](std::ostream& out) { quake::write_galpolydata(out, zones); });
    }
    if (const char* name = "shindopolydata.dat"; !is_in_place || !exists(folder / name)) {
        write_legacy_file(name, [&](std::ostream& out) { quake::write_shindopolydata(out, zones); });
    }
    if (m_pga) {
        m_tool.terminal().note({folder / zones_file},
                               fmt::format("its levels are 0.1 g apart, and the nearest to {} g is {:.3f} g", *m_pga,
                                           quake::acceleration_of(quake::level_of(*m_pga))));
    }
}

}  // namespace scenario::cli
