#include <memory>

#include "formats/gdal/gdal.hpp"
#include "libscenario/evacuation/streets.hpp"
#include "tools/layoutgen/source.hpp"
#include "tools/town_options/town_options.hpp"

namespace scenario::layoutgen {

LayoutSource streets_source(cli::Tool& tool, const std::optional<std::string>& crs) {
    const auto tables = std::make_shared<cli::TableFiles>(tool);
    const auto town =
        std::make_shared<cli::TownOptions>(tool, *tables, "make the streets of this RoboCupRescue map the floor");
    LayoutSource source;
    source.flag = "map";
    source.options = cli::TownOptions::names();
    source.make = [&tool, &crs, tables, town] {
        if (crs) {
            try {
                require_metric_crs(*crs);
            } catch (const Error& error) {
                throw cli::UsageError{error.diagnostics()};
            }
        }
        const cli::TownInput input = town->read(Civilians::skip, crs);
        const evacuation::Setting setting{input.town, input.scenario, input.details};
        return evacuation::street_layout(setting, input.details, evacuation::Conditions{setting, input.damage},
                                         input.shelters, tool.terminal());
    };
    return source;
}

}  // namespace scenario::layoutgen
