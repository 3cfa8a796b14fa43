#include "tools/gateopt/inputs.hpp"

#include <scenario/formats/field.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "libscenario/airport/assignment/changes.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::gateopt {
namespace {

void apply_keep(Options& options, Schedule& schedule) {
    for (const std::string& column : options.keep) {
        const auto values = options.schedule.column(column);
        if (!values) {
            throw Error{Location{schedule.file}, fmt::format("there is no column {} to keep", in_quotes(column)),
                        "give --keep one of the schedule's headings"};
        }
        if (std::ranges::none_of(schedule.stays, at_terminal, &Stay::gate)) {
            throw Error{Location{schedule.file}, "it gives no gates, so there is nothing to keep",
                        "leave out --keep; a gate table can say which gates accept which flights"};
        }
        assignment::keep_gates_by(schedule, column, *values);
    }
}

std::string delay_words(const Inputs& inputs) {
    if (!inputs.conditions.delays.empty()) {
        return "drawn at random from the table of delays, for each flight on its own";
    }
    if (std::ranges::any_of(inputs.schedule.flights,
                            [](const Flight& flight) { return flight.delay.value_or(0) != 0; })) {
        return "each flight's own, on every day; the new plan knows them in advance, so its gain in waiting is "
               "hindsight";
    }
    return "none; every flight is taken to be on time";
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
    apply_keep(options, inputs.schedule);
    conditions.delays = options.schedule.delays();
    options.passengers.apply(conditions, inputs.schedule, field ? &*field : nullptr);
    options.schedule.check_columns_used();
    if (options.check) {
        return inputs;
    }
    conditions.model = conditions.walks.empty() ? Model::gates : Model::walk;

    cli::Terminal& terminal = options.tool.terminal();
    if (!conditions.walks.empty()) {
        options.schedule.note_drawn_passengers(inputs.schedule);
    } else if (options.objective() == Objective::passenger_time) {
        terminal.note({}, "with no FIELD, --distances or walk column in a gate table, walking counts for nothing");
    }
    inputs.assumed = options.schedule.assumptions(inputs.schedule);
    inputs.assumed.emplace(inputs.assumed.begin(), "delays", delay_words(inputs));
    std::ranges::copy(options.passengers.assumptions(), std::back_inserter(inputs.assumed));
    if (options.replications > 0) {
        terminal.note({}, "delays: " + delay_words(inputs));
    }
    return inputs;
}

}  // namespace scenario::gateopt
