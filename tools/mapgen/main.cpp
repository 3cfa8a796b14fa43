#include <scenario/town.hpp>

#include "formats/town/rescue/map_folder.hpp"
#include "formats/town/rescue/place_tables.hpp"
#include "libscenario/town/map/generate_details.hpp"
#include "tools/common/cli/tool.hpp"

using namespace scenario;

int main(int argc, char* argv[]) {
    cli::Tool tool{{"mapgen", "make a plausible town as a legacy RoboCupRescue map", "--buildings N -o DIR [OPTION...]",
                    "mapgen --buildings 400 -o town"}};
    const auto& buildings =
        tool.required<int>({"buildings", "N", "how many buildings"}, cli::integer(1, TownPlan::most_buildings));
    const auto& building_ids =
        tool.optional({"building-ids", "IDS", "give these IDs to the largest buildings"}, cli::ids());
    const auto& road_ids = tool.optional({"road-ids", "IDS", "give these IDs to the largest roads"}, cli::ids());
    const auto& overwrite = tool.flag("overwrite", "replace a map in DIR, and keep its other files");
    const auto& seed = tool.seed();
    tool.describe_output("DIR", "the folder for the map");

    return tool.run(argc, argv, [&] {
        if (tool.output_path().value_or("-") == "-") {
            throw cli::UsageError{"-o DIR is required, since a map is several files"};
        }
        const Overwrite replace = overwrite ? Overwrite::yes : Overwrite::no;
        const std::filesystem::path folder = *tool.output_path();
        check_map_destination(folder, replace);
        const std::vector<PlaceId> none;
        const TownPlan plan{buildings, seed, building_ids.value_or(none), road_ids.value_or(none)};
        const MapFolder content{generate_town(plan)};
        write_map_folder(tool.outputs(), folder, content, replace);
        const PlaceDetails details = generate_details(std::get<LegacyMap>(content.map), seed);
        write_buildings_table(tool.outputs().open(folder / buildings_table_file), details);
        write_roads_table(tool.outputs().open(folder / roads_table_file), details);
        for (const char* name : shaking_files) {
            write_default_shaking(tool.outputs(), folder / name);
        }
        warn_of_earlier_map(folder, MapKind::legacy, tool.terminal());
    });
}
