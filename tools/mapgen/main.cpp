#include <scenario/town.hpp>

#include "formats/rescue/map_folder.hpp"
#include "tools/cli/tool.hpp"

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
    tool.describe_output("DIR", "the folder for node.bin, road.bin and building.bin");

    return tool.run(argc, argv, [&] {
        if (tool.output_path().value_or("-") == "-") {
            throw cli::UsageError{"-o DIR is required, since a map is three files"};
        }
        const Overwrite replace = overwrite ? Overwrite::yes : Overwrite::no;
        check_map_destination(*tool.output_path(), replace);
        const std::vector<PlaceId> none;
        const TownPlan plan{buildings, seed, building_ids.value_or(none), road_ids.value_or(none)};
        write_map_folder(tool.outputs(), *tool.output_path(), {generate_town(plan)}, replace);
        warn_of_earlier_map(*tool.output_path(), MapKind::legacy, tool.terminal());
    });
}
