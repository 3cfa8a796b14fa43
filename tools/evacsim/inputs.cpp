#include "tools/evacsim/inputs.hpp"

#include <fmt/core.h>

#include "formats/town/evacuation/shelters_table.hpp"
#include "formats/town/quake/damage_table.hpp"
#include "formats/town/rescue/place_tables.hpp"
#include "libscenario/base/study/digest.hpp"

namespace scenario::evacsim {

Inputs::Inputs(const Options& options)
    : people{options.people()},
      input{read_town_scenario(options.map.value_or("."), read_source(*options.gisini), options.tool.terminal())},
      details{read_place_details(options.map.value_or("."), input.town, options.tool.terminal(),
                                 options.tables.encoding())},
      quakes(1),
      setting{input.town, input.scenario, details},
      passages{setting, details} {
    Reporter& reporter = options.tool.terminal();
    if (input.scenario.civilians.empty()) {
        reporter.warn({*options.gisini}, "the scenario has no civilians");
    }
    if (options.shelters) {
        shelters = evacuation::read_shelters(options.tables.read(*options.shelters), input.town, details, reporter);
    } else {
        shelters = evacuation::refuge_shelters(input.town, input.scenario);
        evacuation::name_shelters(shelters, details);
    }
    if (options.compared) {
        compared = evacuation::read_shelters(options.tables.read(*options.compared), input.town, details, reporter);
    }
    if (options.damage) {
        quakes = damage::read_table(*options.damage, input.town, &input.scenario.civilians, reporter,
                                    options.tables.encoding());
    }
    replications = quakes.size() > 1 ? quakes.size() : options.study.replications();
    if (options.tool.given("replications") && replications != options.study.replications()) {
        throw cli::UsageError{fmt::format("--replications is {}, but the damage table has {}",
                                          options.study.replications(), quakes.size()),
                              "leave it out: the table's replications are the run's"};
    }
}

std::uint64_t Inputs::digest() const {
    study::Digest digest;
    digest.add(people.least_reaction_seconds, people.most_reaction_seconds, people.storey_seconds, setting.widths);
    for (const auto& road : input.town.roads) {
        digest.add(road.id, road.axis.from.x, road.axis.from.y, road.axis.to.x, road.axis.to.y);
    }
    for (const auto& building : input.town.buildings) {
        digest.add(building.id, building.floors, building.entrance_places);
    }
    for (const Civilian& civilian : input.scenario.civilians) {
        digest.add(civilian.place, civilian.offset, civilian.gender, civilian.age);
    }
    for (const auto& shelter : compared) {
        digest.add(shelter.id, shelter.position.x, shelter.position.y, shelter.capacity);
    }
    for (const damage::Damage& harm : quakes) {
        digest.add(harm.replication);
        for (const auto& building : harm.buildings) {
            digest.add(std::uint32_t{building.index}, building.state);
        }
        for (const auto& road : harm.roads) {
            digest.add(std::uint32_t{road.index}, road.blocked, road.width);
        }
        for (const auto& person : harm.people) {
            digest.add(person.index, person.can_walk());
        }
    }
    return digest.value();
}

}  // namespace scenario::evacsim
