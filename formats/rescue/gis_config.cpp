#include "formats/rescue/gis_config.hpp"

#include <fmt/core.h>

#include "formats/text/input.hpp"
#include "libscenario/core/words.hpp"

namespace scenario {

void warn_of_redrawn_materials(const std::filesystem::path& map_folder, Reporter& reporter) {
    constexpr std::string_view materials_key = "gis.map.building-code-placement.random";
    for (const char* name : {"gis.cfg", "config/gis.cfg", "../config/gis.cfg", "../gis.cfg"}) {
        if (!is_regular_file(map_folder / name)) {
            continue;
        }
        const Source source = read_source(map_folder / name, std::size_t{1} << 24U, EmptyInput::accept);
        std::size_t redraws_on_line = 0;
        for (Lines lines{source}; lines.next();) {
            const auto parts = split(lines.text().substr(0, lines.text().find('#')), ":=");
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
                fmt::format("set {} and gis.map.floor-placement.random to false", materials_key));
        }
    }
}

}  // namespace scenario
