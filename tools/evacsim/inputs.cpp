#include "tools/evacsim/inputs.hpp"

#include <fmt/core.h>

namespace scenario::evacsim {

Inputs::Inputs(const Options& options)
    : cli::TownInput{options.files.read(options.map.value_or("."), &options.people.thinning(), {}, &options.changes)},
      people{options.hazard.complete(options.people.read(quakes.front(), options.seed))},
      streets{town, scenario, options.hazard.read(town)} {
    options.hazard.warn(setting, shelters);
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

}  // namespace scenario::evacsim
