#include <scenario/formats/field.hpp>

#include "formats/crowd/agents.hpp"
#include "tools/cli/tool.hpp"
#include "tools/crowdsim/evacuation.hpp"
#include "tools/crowdsim/simulation.hpp"

using namespace scenario;

int main(int argc, char* argv[]) {
    cli::Tool tool{{"crowdsim", "walk a crowd to its goals",
                    "[FIELD] (--agents CSV | --map DIR --gisini FILE) [options]",
                    "pathfield layout.json | crowdsim --agents people.csv --density crowding.png"}};
    const auto& field_path = tool.operand("FIELD");
    const auto& agents_path =
        tool.optional({"agents", "CSV", "the people: x,y,goal and optionally id,start,speed,radius"}, cli::text());
    crowdsim::TownOptions town{tool};
    crowdsim::Simulation simulation{tool};
    tool.threads();

    return tool.run(argc, argv, [&] {
        if (town.is_wanted() == agents_path.has_value()) {
            throw cli::UsageError{"give either --agents CSV, or --map DIR with --gisini FILE"};
        }
        if ((agents_path == "-" || town.scenario_path() == "-") && field_path.value_or("-") == "-") {
            throw cli::UsageError{"the field and the agents cannot both come from standard input",
                                  "name the field's file"};
        }
        simulation.prepare();
        const Field field = read_field(read_source(field_path.value_or("-"), field_limit_bytes));
        simulation.run(field, agents_path ? crowdsim::Participants{read_agents(read_source(*agents_path), field,
                                                                               simulation.seed(), tool.terminal())}
                                          : town.load(field, simulation.seed()));
    });
}
