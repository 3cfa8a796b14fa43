#include "tools/evacsim/inputs.hpp"

#include <fmt/core.h>

#include "libscenario/base/study/digest.hpp"

namespace scenario::evacsim {

Inputs::Inputs(const Options& options)
    : cli::TownInput{options.files.read(options.map.value_or("."), &options.people.thinning())},
      people{options.people.read(quakes.front(), options.seed)},
      streets{town, scenario} {
    if (options.compared) {
        compared = options.files.read_shelters(*options.compared, *this).shelters;
    }
    replications = quakes.size() > 1 ? quakes.size() : options.study.replications();
    if (options.tool.given("replications") && replications != options.study.replications()) {
        throw cli::UsageError{fmt::format("--replications is {}, but the damage table has {}",
                                          options.study.replications(), quakes.size()),
                              "leave it out, and give quakesim the number: a table of one quake serves any number"};
    }
}

std::uint64_t Inputs::digest() const {
    study::Digest digest;
    digest.add(people.least_reaction_seconds, people.most_reaction_seconds, people.storey_seconds, setting.widths,
               setting.thinning.people(), evacuation::burning_buildings(town, scenario));
    for (const auto& road : town.roads) {
        digest.add(road.id, road.axis.from.x, road.axis.from.y, road.axis.to.x, road.axis.to.y);
    }
    for (const auto& building : town.buildings) {
        digest.add(building.id, building.floors, building.entrance_places);
    }
    for (const Civilian& civilian : scenario.civilians) {
        digest.add(civilian.place, civilian.offset, civilian.gender, civilian.age);
    }
    for (const auto& shelter : compared) {
        digest.add(shelter.id, shelter.position.x, shelter.position.y, shelter.capacity);
    }
    for (const quake::Damage& harm : quakes) {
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
