#include <scenario/formats/field.hpp>

#include "formats/pedestrian/crowd/agents.hpp"
#include "tools/common/cli/table_files.hpp"
#include "tools/common/cli/tool.hpp"
#include "tools/common/town_options/town_options.hpp"
#include "tools/crowdsim/participants.hpp"
#include "tools/crowdsim/simulation.hpp"

using namespace scenario;

int main(int argc, char* argv[]) {
    cli::Tool tool{{"crowdsim", "walk a crowd to its goals",
                    "[FIELD] (--agents CSV | --map DIR --gisini FILE) [options]",
                    "pathfield layout.json | crowdsim --agents people.csv --density crowding.png"}};
    const auto& field_path = tool.operand("FIELD");
    const auto& agents_path =
        tool.optional({"agents", "CSV", "the people: x,y,goal and optionally id,start,speed,radius"}, cli::text());
    const cli::TableFiles tables{tool};
    const cli::TownOptions town{tool, tables, "evacuate this RoboCupRescue map"};
    const cli::EvacueeOptions evacuees{tool};
    crowdsim::Simulation simulation{tool, field_path};
    tool.threads();

    return tool.run(argc, argv, [&] {
        if (simulation.merge_if_asked()) {
            return;
        }
        if (!town.has_map()) {
            tool.refuse(cli::TownOptions::names(), "needs --map DIR");
            tool.refuse(cli::EvacueeOptions::names(), "needs --map DIR");
        } else if (!tool.given("gisini")) {
            throw cli::UsageError{"--map needs --gisini FILE, which has the civilians"};
        }
        if (town.has_map() == agents_path.has_value()) {
            throw cli::UsageError{"give either --agents CSV, or --map DIR with --gisini FILE"};
        }
        if ((agents_path == "-" || town.standard_inputs() > 0) && field_path.value_or("-") == "-") {
            throw cli::UsageError{"the field and another file cannot both come from standard input",
                                  "name the field's file"};
        }
        simulation.prepare();
        const Field field = read_field(read_source(field_path.value_or("-"), field_limit_bytes));
        if (agents_path) {
            crowd::Agents agents =
                crowd::read_agents(tables.read(*agents_path), field, simulation.seed(), tool.terminal());
            simulation.run(field, crowdsim::from_table(std::move(agents), field));
            return;
        }
        simulation.run(field, crowdsim::from_town(town, evacuees, field, simulation.seed()));
    });
}
