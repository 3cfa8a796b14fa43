#include "tools/gateopt/inputs.hpp"

#include <scenario/formats/field.hpp>

#include <algorithm>
#include <iterator>

namespace scenario::gateopt {
namespace {

/// Sets the delays to draw from, and says what they are.
std::string choose_delays(Options& options, Inputs& inputs) {
    DelaySamples& delays = inputs.conditions.delays;
    delays = options.schedule.delays();
    if (!delays.empty()) {
        return "drawn at random from the table of delays, for each flight on its own";
    }
    if (std::ranges::all_of(inputs.schedule.flights,
                            [](const Flight& flight) { return flight.delay.value_or(0) == 0; })) {
        return "none; every flight is taken to be on time";
    }
    if (options.hindsight) {
        return "each flight's own, on every day; the new plan knows them in advance, so its gain in waiting is "
               "hindsight";
    }
    delays = options.schedule.reader().own_delays();
    return "drawn at random from all of the schedule's, since a plan cannot know which flight will be late";
}

}  // namespace

Inputs load_inputs(Options& options) {
    Inputs inputs;
    Conditions& conditions = inputs.conditions;
    conditions.seed = options.seed;
    conditions.procedures = options.schedule.procedures();
    std::optional<FieldSummary> field;
    std::vector<std::string> gates;
    if (options.field) {
        const Source source = read_source(*options.field, field_limit_bytes);
        field = read_field_summary(source);
        gates = cli::field_gate_names(field->layout(), source.name);
    }
    inputs.schedule = options.schedule.schedule(gates);
    cli::Terminal& terminal = options.tool.terminal();
    const std::string delay_words = choose_delays(options, inputs);
    options.passengers.apply(conditions, inputs.schedule, field ? &*field : nullptr, {});
    inputs.assumed = options.schedule.assumptions(inputs.schedule);
    if (!options.check || options.tool.given("keep")) {
        cli::add_gate_rules(inputs.schedule, conditions, options.schedule, terminal, inputs.assumed);
    }
    options.schedule.check_columns_used();
    if (options.check) {
        return inputs;
    }
    conditions.model = conditions.walks.empty() ? Model::gates : Model::walk;

    if (!conditions.walks.empty()) {
        options.passengers.tell_assumptions(inputs.schedule, field ? &*field : nullptr);
    } else if (options.objective() == Objective::passenger_time) {
        terminal.note({}, "with no FIELD, --distances or walk column in a gate table, walking counts for nothing");
    }
    inputs.assumed.emplace(inputs.assumed.begin(), "delays", delay_words);
    std::ranges::copy(options.passengers.assumptions(), std::back_inserter(inputs.assumed));
    if (options.replications > 0) {
        terminal.note({}, "delays: " + delay_words);
    }
    return inputs;
}

}  // namespace scenario::gateopt
