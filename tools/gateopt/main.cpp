#include <scenario/assignment.hpp>
#include <scenario/formats/field.hpp>

#include <algorithm>
#include <filesystem>

#include "libscenario/core/words.hpp"
#include "tools/gateopt/findings.hpp"
#include "tools/gateopt/solver_process.hpp"
#include "tools/schedule_options/schedule_options.hpp"

namespace {

using namespace scenario;

constexpr double exact_default_seconds = 60;

struct Command {
    gateopt::Deadline::Clock::time_point start = gateopt::Deadline::Clock::now();
    cli::Tool tool{{.name = "gateopt",
                    .summary = "find a better gate plan for a schedule, or check one",
                    .usage = "[FIELD] --schedule FILE [OPTION]...",
                    .example = "gateopt terminal.field --schedule day.csv --delays last-week.csv > plan.csv\n"
                               "gateopt --schedule plan.csv --gate-table gates.csv --buffer 15 --check"}};
    const std::optional<std::string>& field = tool.operand("FIELD");
    const Objective& objective = tool.choice<Objective>(
        "objective",
        {{"passenger-time", Objective::passenger_time}, {"walk", Objective::walk}, {"gates", Objective::gates}},
        "what to make least, after remote stays");
    const bool& check = tool.flag("check", "only list the rules that the given plan breaks");
    const bool& exact = tool.flag("exact", "go on to prove the plan best, or to bound how far off it is");
    const std::optional<double>& time_limit =
        tool.optional({"time-limit", "S", "give the best plan so far by then (default none; 60 with --exact)"},
                      cli::number(0.001, 1e7));
    const std::optional<std::uint64_t>& steps = tool.optional(
        {"steps", "N", "the moves that each run of the search tries (default: by the size)"}, cli::unsigned_integer());
    const double& change_cost =
        tool.option({"change-cost", "COST", "the price of moving a stay from its given gate, in the objective's unit"},
                    "0", cli::number(0, 1e9));
    const int& replications = tool.option({"replications", "N", "on how many fresh days to measure the gain"}, "100",
                                          cli::integer(0, 1'000'000));
    const std::optional<std::string>& report =
        tool.optional({"report", "FILE", "write the figures as JSON"}, cli::text());
    cli::ScheduleOptions inputs{tool};
    const std::uint64_t& seed = tool.seed();
};

void check_usage(const Command& command) {
    if (!command.inputs.has_schedule()) {
        throw cli::UsageError{"--schedule is required",
                              "give the flights as --schedule FILE, or --schedule - to pipe them"};
    }
    if (command.field == "-" && command.inputs.schedule_path() == "-") {
        throw cli::UsageError{"the field and the schedule cannot both come from standard input"};
    }
    if (command.check) {
        command.tool.refuse({"exact", "report"}, "does not go with --check, which makes no plan");
    } else if (command.objective == Objective::walk && !command.field && !command.tool.given("gate-table")) {
        throw cli::UsageError{"--objective walk needs the walks", "give a FIELD, or a --gate-table with a walk column"};
    }
    const std::string output = command.tool.output_path().value_or("-");
    if (const auto ending = lower_case(std::filesystem::path{output}.extension().string());
        ending == ".xlsx" || ending == ".ods") {
        throw cli::UsageError{"the plan is written as CSV, not as a workbook", "give -o a name that ends in .csv"};
    }
    if (command.report == output) {
        throw cli::UsageError{"the plan and the report cannot go to one place", "give -o or --report another file"};
    }
}

void list_violations(Command& command, const Schedule& schedule, const Procedures& procedures) {
    const std::vector<Violation> violations = check_plan(schedule, procedures, schedule.plan());
    gateopt::write_violations(command.tool.output(), schedule, violations);
    command.tool.output().flush();
    if (!violations.empty()) {
        command.tool.terminal().say("the plan has " + counted(violations.size(), "violation"));
        command.tool.set_failed();
    }
}

void optimise(Command& command, const Schedule& schedule, const Conditions& conditions) {
    cli::Terminal& terminal = command.tool.terminal();
    command.tool.allow_update(*command.inputs.schedule_path());
    std::ostream& out = command.tool.output();
    std::ostream* const report = command.report ? &command.tool.outputs().open(*command.report) : nullptr;
    const gateopt::Deadline deadline{
        command.start, command.exact ? command.time_limit.value_or(exact_default_seconds) : command.time_limit};
    const AssignmentOptions options{command.objective, command.change_cost, command.steps,
                                    [&] { return deadline.share_spent(); }};

    gateopt::Findings findings{schedule, conditions, command.objective};
    if (command.exact) {
        auto [assignment, proof] = assignment::assign_gates_exactly(schedule, conditions, options,
                                                                    gateopt::cbc_until(deadline, terminal), terminal);
        findings.assignment = std::move(assignment);
        findings.proof = proof;
    } else {
        findings.assignment = assign_gates(schedule, conditions, options, terminal);
    }
    const Plan given = schedule.plan();
    findings.given_violations =
        std::ranges::count_if(check_plan(schedule, conditions.procedures, given),
                              [](const Violation& found) { return found.rule != Rule::unassigned; });
    if (command.replications > 0) {
        const Plan baseline = longest_idle_plan(schedule, conditions.procedures, given);
        findings.gain = compare_plans(schedule, conditions, findings.assignment.plan, baseline, command.replications,
                                      [&] { return deadline.share_spent() >= 1; });
    }

    command.inputs.write_back(out, schedule, findings.assignment.plan);
    out.flush();
    if (report != nullptr) {
        gateopt::write_report(*report, findings);
    }
    gateopt::tell_findings(terminal, findings);
}

void run(Command& command) {
    check_usage(command);
    Conditions conditions{.seed = command.seed, .procedures = command.inputs.procedures()};
    std::optional<FieldSummary> field;
    std::vector<std::string> gates;
    if (command.field) {
        const Source source = read_source(*command.field, field_limit_bytes);
        field = read_field_summary(source);
        gates = cli::field_gate_names(field->layout(), source.name);
    }
    const Schedule schedule = command.inputs.schedule(gates);
    conditions.delays = command.inputs.delays();
    command.inputs.check_columns_used();
    if (command.check) {
        list_violations(command, schedule, conditions.procedures);
        return;
    }
    conditions.walks = field ? measured_walks(*field, schedule.gates) : listed_walks(schedule.gates);
    conditions.model = conditions.walks.empty() ? Model::gates : Model::walk;
    if (!conditions.walks.empty()) {
        command.inputs.note_drawn_passengers(schedule);
    } else if (command.objective == Objective::passenger_time) {
        command.tool.terminal().note({},
                                     "with no FIELD and no walk column in a gate table, walking counts for nothing");
    }
    optimise(command, schedule, conditions);
}

}  // namespace

int main(int argc, char* argv[]) {
    Command command;
    command.tool.threads();
    return command.tool.run(argc, argv, [&] { run(command); });
}
