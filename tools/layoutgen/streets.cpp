#include <scenario/evacuation.hpp>

#include <memory>

#include "formats/io/gdal/gdal.hpp"
#include "tools/common/town_options/town_options.hpp"
#include "tools/layoutgen/source.hpp"

namespace scenario::layoutgen {

LayoutSource streets_source(cli::Tool& tool, const Common& common) {
    const auto town =
        std::make_shared<cli::TownOptions>(tool, common.tables, "make the streets of this RoboCupRescue map the floor");
    LayoutSource source;
    source.flag = "map";
    source.options = cli::TownOptions::names();
    source.make = [&tool, &crs = common.crs, town] {
        if (crs) {
            try {
                require_metric_crs(*crs);
            } catch (const Error& error) {
                throw cli::UsageError{error.diagnostics()};
            }
        }
        const cli::TownInput input = town->read(nullptr, crs);
        return street_layout(input.town, input.scenario, input.situation(), tool.terminal());
    };
    return source;
}

}  // namespace scenario::layoutgen
