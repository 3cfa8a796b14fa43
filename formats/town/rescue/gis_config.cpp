#include "formats/town/rescue/gis_config.hpp"

#include <fmt/core.h>

#include <map>
#include <vector>

#include "formats/io/text/input.hpp"
#include "formats/io/text/paths.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace {

constexpr std::string_view materials_key = "gis.map.building-code-placement.random";
constexpr std::string_view floors_key = "gis.map.floor-placement.random";
constexpr std::size_t largest_config_file = std::size_t{1} << 24U;

/// The key and the value of a line.
std::vector<std::string_view> config_parts(std::string_view line) {
    return split(line.substr(0, line.find('#')), ":=");
}

}  // namespace

void write_server_config(Outputs& outputs, std::filesystem::path config, const std::filesystem::path& folder,
                         Overwrite overwrite) {
    config = is_file(config / "config/gis.cfg") ? config / "config" : config;
    if (!is_file(config / "gis.cfg")) {
        throw Error{Location{config.string()}, "this is not a folder with a gis.cfg",
                    "name a config folder of rcrs-server, such as its maps/test/config"};
    }
    if (overwrite == Overwrite::no && is_present(folder / "config")) {
        throw Error{Location{(folder / "config").string()}, "this is there already", "`overwrite` replaces its files"};
    }
    const std::string map_folder = absolute(folder / "map").lexically_normal();
    const std::map<std::string_view, std::string_view> settings{{materials_key, "false"},
                                                                {floors_key, "false"},
                                                                {"gis.map.max-floor", "1000"},
                                                                {"gis.map.max-building-code", "2"},
                                                                {"gis.map.dir", map_folder},
                                                                {"gis.map.file", "map.gml"},
                                                                {"gis.map.scenario", "scenario.xml"}};
    // The list is made first, since the copy may lie inside the folder.
    for (const auto& path : folder_entries(config, Subfolders::enter)) {
        if (!is_file(path)) {
            continue;
        }
        const Source source = read_source(path, largest_config_file, EmptyInput::accept);
        const std::filesystem::path copy = folder / "config" / path.lexically_relative(config);
        outputs.create_folder(copy.parent_path());
        std::ostream& out = outputs.open(copy);
        if (path.extension() != ".cfg") {
            out << source.bytes;
            continue;
        }
        // Any file may set a key again, so these are left out of all.
        for (Lines lines{source}; lines.next();) {
            if (!settings.contains(config_parts(lines.text()).front())) {
                out << lines.text() << '\n';
            }
        }
        if (path == config / "gis.cfg") {
            out << "\n# Set by mapconv, so that the server takes the map as it is.\n";
            for (const auto& [key, value] : settings) {
                out << key << ": " << value << '\n';
            }
        }
    }
}

void warn_of_redrawn_materials(const std::filesystem::path& map_folder, Reporter& reporter) {
    for (const char* name : {"gis.cfg", "config/gis.cfg", "../config/gis.cfg", "../gis.cfg"}) {
        if (!is_file(map_folder / name)) {
            continue;
        }
        const Source source = read_source(map_folder / name, largest_config_file, EmptyInput::accept);
        std::size_t redraws_on_line = 0;
        for (Lines lines{source}; lines.next();) {
            const auto parts = config_parts(lines.text());
            if (parts.size() == 2 && parts[0] == materials_key) {
                const std::string value = lower_case(parts[1]);
                const bool is_on = value == "true" || value == "t" || value == "yes" || value == "y" || value == "1";
                redraws_on_line = is_on ? lines.number() : 0;
            }
        }
        if (redraws_on_line > 0) {
            reporter.warn(
                {source.name, redraws_on_line},
                "the server will redraw each building's material, so a rule that names a material will not hold there",
                fmt::format("set {} and {} to false", materials_key, floors_key));
        }
    }
}

}  // namespace scenario
