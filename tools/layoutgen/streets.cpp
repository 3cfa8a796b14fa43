#include <scenario/evacuation.hpp>
#include <scenario/formats/rescue.hpp>

#include "formats/gdal/gdal.hpp"
#include "tools/layoutgen/source.hpp"

namespace scenario::layoutgen {

LayoutSource streets_source(cli::Tool& tool, const std::optional<std::string>& crs) {
    const auto& map =
        tool.optional({"map", "DIR", "make the streets of this RoboCupRescue map the floor"}, cli::text());
    const auto& gisini = tool.optional({"gisini", "FILE", "the scenario whose refuges are the goal"}, cli::text());
    const auto& blocked = tool.repeated({"blocked", "IDS", "close these roads"}, cli::ids());

    return {"map", {"gisini", "blocked"}, [&] {
                if (!gisini) {
                    throw cli::UsageError{"--map needs --gisini FILE, which names the refuges"};
                }
                if (crs) {
                    try {
                        require_metric_crs(*crs);
                    } catch (const Error& error) {
                        throw cli::UsageError{error.diagnostics()};
                    }
                }
                auto [town, scenario] =
                    read_town_scenario(*map, read_source(*gisini), tool.terminal(), Civilians::skip);
                if (crs && !town.georeference.crs.empty()) {
                    throw cli::UsageError{"--crs is for a map with no crs.json, and this one has it"};
                }
                town.georeference.crs = crs.value_or(town.georeference.crs);
                std::vector<PlaceId> roads;
                for (const auto& ids : blocked) {
                    roads.insert(roads.end(), ids.begin(), ids.end());
                }
                return street_layout(town, scenario, roads, tool.terminal());
            }};
}

}  // namespace scenario::layoutgen
