#include "tools/gatesim/inputs/inputs.hpp"

#include <scenario/formats/field.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "formats/airport/checkpoints/standards.hpp"
#include "formats/airport/day/queues.hpp"
#include "libscenario/airport/day/other_plan.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::gatesim {
namespace {

/// Unpacks the whole field only if people move on it or are shown on it.
std::optional<Field> load_field(const Options& options, Inputs& inputs) {
    const auto path = options.field_path();
    if (!path) {
        return std::nullopt;
    }
    const Source source = read_source(*path, field_limit_bytes);
    const bool shown = options.format == airport::StudyFormat::frames ||
                       options.format == airport::StudyFormat::agents || options.rates_places();
    const Model model =
        options.format == airport::StudyFormat::roster ? Model::walk : options.model.value_or(Model::crowd);
    std::optional<Field> field;
    if (model == Model::crowd || (model == Model::walk && shown)) {
        inputs.field = field = read_field(source);
    } else {
        inputs.field = read_field_summary(source);
    }
    inputs.field_gates = cli::field_gate_names(*inputs.layout(), source.name);
    return field;
}

Model choose_model(const Options& options, const Inputs& inputs) {
    if (options.model == Model::crowd) {
        options.tool.refuse({"distances"}, "does not go with --model crowd, in which people walk on the floor");
    }
    const Model richest = inputs.field && !options.tool.given("distances")
                              ? Model::crowd
                              : (inputs.conditions.walks.empty() ? Model::gates : Model::walk);
    const auto& gates = inputs.schedule.gates;
    const auto lacks_walk = [](const Gate& gate) { return !gate.walk_metres; };
    if (richest == Model::gates && options.model != Model::gates && !std::ranges::all_of(gates, lacks_walk)) {
        throw Error{fmt::format("the gate table gives no walk for gate {}, but does for others",
                                in_quotes(std::ranges::find_if(gates, lacks_walk)->name)),
                    "give every gate's walk, or use --model gates"};
    }
    if (options.model.value_or(richest) < richest) {
        throw cli::UsageError{fmt::format("--model {} needs a field", to_string(*options.model)),
                              *options.model == Model::walk
                                  ? "name one, write - to pipe it in, or give a --gate-table with a walk column"
                                  : "name one, or write - to pipe it in"};
    }
    return options.model.value_or(richest);
}

/// The other plan gets the rules that a run of its own would have. Where nothing lists the gates, it may name others.
void prepare_compared(Options& options, Inputs& inputs) {
    Schedule& compared = inputs.compared.value();
    Conditions& conditions = inputs.conditions;
    if (conditions.checkpoints) {
        if (!std::ranges::equal(compared.gates, inputs.schedule.gates, {}, &Gate::name, &Gate::name)) {
            throw Error{Location{*options.compare}, "this plan names other gates than the schedule does",
                        "with --checkpoints, list all gates in a --gate-table, or give a field"};
        }
        airport::keep_to_stages(compared, *conditions.checkpoints);
    } else if (!conditions.walks.empty() && !options.tool.given("distances")) {
        const std::size_t gates = std::max(compared.gates.size(), inputs.schedule.gates.size());
        conditions.walks.from_entrance.resize(gates);
        conditions.walks.to_exit.resize(gates);
    }
    options.schedule.keep_gates(compared);
}

void warn_of_broken_rules(const Schedule& schedule, const Procedures& procedures, Reporter& reporter) {
    const auto warn = [&](const std::vector<std::uint32_t>& stays, const std::string& fault, std::string advice) {
        const Flight& flight = schedule.flights[schedule.stays[stays.front()].first_flight()];
        const std::string others = stays.size() > 1 ? fmt::format(", and {} more are like it", stays.size() - 1) : "";
        reporter.warn(schedule.location(flight), fmt::format("flight {} {}{}", in_quotes(flight.name), fault, others),
                      std::move(advice));
    };
    const Plan plan = schedule.plan();
    if (const auto misplaced = misplaced_stays(schedule, plan); !misplaced.empty()) {
        const Stay& stay = schedule.stays[misplaced.front()];
        warn(misplaced,
             fmt::format("is at gate {}, which does not accept {}", in_quotes(schedule.gate_name(stay.gate)),
                         schedule.refusal(stay.gate, stay)),
             "the plan is run as it stands; gateopt --check lists all its faults");
    }
    const Plan filled = longest_idle_plan(schedule, procedures, plan);
    std::vector<std::uint32_t> homeless;
    for (std::uint32_t stay = 0; stay < plan.size(); ++stay) {
        if (plan[stay] == no_gate && filled[stay] == remote_gate) {
            homeless.push_back(stay);
        }
    }
    if (!homeless.empty()) {
        warn(homeless, "goes to the remote stand because no gate accepts it", "");
    }
}

Period busy_period(const Inputs& inputs) {
    const Conditions& conditions = inputs.conditions;
    const std::vector<Flight>& flights = inputs.schedule.flights;
    Period times;
    if (inputs.random_day) {
        times.end = inputs.random_day->length;
    } else if (!flights.empty()) {
        times = {flights.front().time, flights.front().time};
    }
    const auto include = [](Period& period, Minutes time) {
        period = {std::min(period.start, time), std::max(period.end, time)};
    };
    Period delays;
    for (const Flight& flight : flights) {
        include(times, flight.time);
        include(delays, flight.delay.value_or(0));
    }
    for (const auto* samples : {&conditions.delays.arrivals, &conditions.delays.departures}) {
        std::ranges::for_each(*samples, [&](Minutes delay) { include(delays, delay); });
    }
    constexpr Minutes way_out = 60;
    const Minutes ahead =
        conditions.show_up.empty() ? conditions.procedures.spawn_earliest : conditions.show_up.back().minutes;
    return {times.start + delays.start - 1 - ahead,
            times.end + delays.end + conditions.procedures.arrival_stay() + way_out};
}

std::string exit_words(const FieldSummary& field, const Forces& forces) {
    std::vector<std::string> widths;
    for (const Doorway& door : field.exits()) {
        if (door.width_assumed) {
            widths.push_back(fmt::format("{:g} m for {}", door.width, door.name));
        }
    }
    return fmt::format("{:g} persons a second for each metre of width{}", forces.door_flow,
                       widths.empty() ? "" : ", which is taken as " + listed(widths));
}

void rate_places(Options& options, Inputs& inputs) {
    std::vector<airport::Standard> standards;
    if (const auto& path = options.planning.standards) {
        standards = airport::read_standards(options.schedule.read(*path), airport::checkpoints_of(inputs.conditions),
                                            options.tool.terminal());
    }
    std::vector<airport::Standard> usual = airport::usual_standards();
    std::erase_if(usual, [&](const airport::Standard& standard) {
        return std::ranges::count(standards, standard.kind, &airport::Standard::kind) > 0;
    });
    standards.insert(standards.end(), usual.begin(), usual.end());
    inputs.places = airport::rated_places(inputs.schedule, inputs.conditions, standards);
    for (const airport::Standard& standard : usual) {
        if (std::ranges::any_of(inputs.places,
                                [&](const auto& place) { return place.standard.kind == standard.kind; })) {
            inputs.assumed.emplace_back(
                "standard: " + standard.kind,
                fmt::format("{:g} to {:g} m² a person, and a wait of {:g} to {:g} min", standard.min_space,
                            standard.max_space, standard.min_wait, standard.max_wait));
        }
    }
    if (inputs.conditions.concourse) {
        inputs.assumed.emplace_back("gate areas",
                                    "the seats and the floor around each gate that has no room of its name");
    }
    if (options.format == airport::StudyFormat::service && !options.planning.standards) {
        options.tool.terminal().note({}, "the ranges of the levels are assumed; --standards replaces them");
    }
}

}  // namespace

std::optional<Schedule> Inputs::later_schedule(std::size_t day) const {
    return random_day && day > 0 ? std::optional{schedule_of(conditions.seed, day)} : std::nullopt;
}

Schedule Inputs::schedule_of(std::uint64_t seed, std::size_t day) const {
    if (!random_day) {
        return schedule;
    }
    return random_schedule(*random_day, schedule.gates, day == 0 ? seed : Random{seed, "later days"}.fork(day)());
}

Inputs load_inputs(Options& options) {
    Inputs inputs;
    Conditions& conditions = inputs.conditions;
    conditions = {.seed = options.seed, .procedures = options.schedule.procedures(), .forces = options.forces.forces()};
    const std::optional<Field> field = load_field(options, inputs);
    if (options.schedule.has_schedule()) {
        inputs.schedule = options.schedule.schedule(inputs.field_gates);
    } else {
        inputs.schedule = options.schedule.random_day(options.random_day, inputs.field_gates, options.seed);
        inputs.random_day = options.random_day.day(conditions.procedures.passengers);
    }
    conditions.delays = options.schedule.delays();
    if (options.compare) {
        inputs.compared = with_plan_of(inputs.schedule, options.schedule.other_schedule(*options.compare));
    }
    conditions.concourse = field ? make_concourse(*field, inputs.schedule.gates) : nullptr;
    const FieldSummary* summary = inputs.field ? &*inputs.field : nullptr;
    // Passengers who are there only because of --growth would be compared with a run that has none.
    const bool adds_passengers = options.planning.growth && !options.tool.given("baseline");
    options.passengers.apply(conditions, inputs.schedule, summary,
                             {.servers = !options.queues.target,
                              .boarding = options.model != Model::gates,
                              .passengers = adds_passengers || options.format == airport::StudyFormat::service});
    inputs.assumed = options.schedule.assumptions(inputs.schedule);
    cli::add_gate_rules(inputs.schedule, conditions, options.schedule, options.tool.terminal(), inputs.assumed);
    if (inputs.compared) {
        prepare_compared(options, inputs);
    }
    conditions.model = choose_model(options, inputs);
    if (options.planning.growth && conditions.model == Model::gates) {
        throw cli::UsageError{"--growth has nothing to compare, since no passenger walks, queues or boards",
                              "give both runs a field, --checkpoints or --board-rate"};
    }
    conditions.growth = options.planning.growth.value_or(1);
    if (conditions.growth < 1) {
        options.tool.terminal().note(
            {}, fmt::format("--growth {:g} leaves {:g}% of the passengers; a fifth more is 1.2", conditions.growth,
                            100 * conditions.growth));
    }
    inputs.busy = busy_period(inputs);
    conditions.period = options.planning.period(inputs.schedule, inputs.busy);
    if (options.rates_places() && conditions.model != Model::gates) {
        rate_places(options, inputs);
    }
    options.schedule.check_columns_used();

    if (conditions.model != Model::gates) {
        options.passengers.tell_assumptions(inputs.schedule, summary);
        std::ranges::copy(options.passengers.assumptions(), std::back_inserter(inputs.assumed));
    } else if (const auto name = options.passengers.any_given()) {
        options.tool.terminal().warn({}, fmt::format("--{} has no effect: the gates model has no passengers", *name));
        conditions.checkpoints = nullptr;
    }
    if (conditions.model == Model::crowd) {
        inputs.assumed.emplace_back("exits", exit_words(*inputs.field, conditions.forces));
    }
    if (inputs.random_day) {
        inputs.assumed.emplace_back("schedule", "a new random day for each replication");
    }
    if (conditions.delays.empty() &&
        std::ranges::none_of(inputs.schedule.flights, [](const Flight& flight) { return flight.delay.has_value(); })) {
        inputs.assumed.emplace_back("delays", "none from outside");
    }
    if (const auto name = options.forces.any_given(); name && conditions.model != Model::crowd) {
        options.tool.terminal().warn({}, fmt::format("--{} has no effect: only the crowd model has forces", *name));
    }
    if (!options.score) {
        warn_of_broken_rules(inputs.schedule, conditions.procedures, options.tool.terminal());
    }
    return inputs;
}

void size_checkpoints(const Options& options, Inputs& inputs) {
    if (!options.queues.target) {
        return;
    }
    airport::WaitTarget target = *options.queues.target;
    target.pooled = !options.queues.no_pool_days;
    const std::size_t days = options.study.replications();
    const auto later = [&](std::size_t day) { return inputs.later_schedule(day); };
    cli::Terminal& terminal = options.tool.terminal();
    inputs.sizing = airport::size_roster(inputs.conditions, inputs.schedule, later, days, target, terminal);
    terminal.note({}, airport::sizing_words(*inputs.sizing));
    for (const std::string& fault : airport::sizing_faults(*inputs.sizing, inputs.schedule.first_day)) {
        terminal.warn({}, fault);
    }
    if (const double percent = 100 * inputs.sizing->fresh.share_in_time;
        percent < target.percent && inputs.sizing->unmet.empty()) {
        terminal.warn({}, fmt::format("on fresh days only {:.1f}% wait under {:g} minutes", percent, target.limit),
                      target.pooled ? "size on more days, with --replications" : "leave out --no-pool-days");
    }
}

}  // namespace scenario::gatesim
