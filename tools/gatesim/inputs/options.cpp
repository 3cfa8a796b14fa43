#include "tools/gatesim/inputs/options.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "formats/report/study/replications.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::gatesim {
namespace {

cli::Choices<airport::StudyFormat> format_choices() {
    cli::Choices<airport::StudyFormat> choices;
    for (const std::string_view name : airport::study_format_names) {
        choices.emplace_back(name, static_cast<airport::StudyFormat>(choices.size()));
    }
    return choices;
}

cli::Parser<double> frame_interval() {
    return cli::number(0.1, 3600);
}

}  // namespace

Options::Options(cli::Tool& frame)
    : tool{frame},
      operand{tool.operand("FIELD")},
      model{tool.optional(
          {"model", "crowd|walk|gates", "how passengers move (default the richest that the input allows)"},
          cli::one_of<Model>({{"crowd", Model::crowd}, {"walk", Model::walk}, {"gates", Model::gates}}))},
      format{tool.choice("format", format_choices(), "what to write")},
      study{tool, operand, "days"},
      compare{tool.optional({"compare", "FILE", "a second plan, to run on the same days"}, cli::text())},
      score{tool.flag("score", "give the metrics of each JSON array of gates on standard input")},
      policy{tool.option({"policy", "COMMAND", "who changes gates: fixed, nearest-free, a program"}, "fixed",
                         cli::text())},
      compare_policy{
          tool.optional({"compare-policy", "COMMAND", "a second policy, to run on the same days"}, cli::text())},
      policy_timeout{tool.option({"policy-timeout", "S", "how long your program may take to answer; 0 is for ever"},
                                 "30", cli::number(0, 1e6))},
      announce{tool.flag("announce", "ask your program also before a departure's passengers appear")},
      frame_seconds{tool.optional({"frame-seconds", "S", "simulated time between frames (default $FRAMESKIP, or 10)"},
                                  frame_interval())},
      schedule{tool},
      passengers{tool, schedule},
      queues{tool},
      planning{tool},
      random_day{tool},
      forces{tool},
      seed{tool.seed()} {
    tool.threads();
    tool.hide({"deboard-start", "deboard-length", "deboard-end", "departure-stay", "spawn-earliest", "spawn-latest",
               "min-turn", "remote-time", "tow-time", "max-turn", "hhmm", "policy-timeout", "announce"});
}

std::optional<std::string> Options::field_path() const {
    const bool has_gates = schedule.has_schedule() || tool.given("gate-count") || tool.given("gate-table");
    return operand || has_gates ? operand : "-";
}

double Options::seconds_between_frames() const {
    const char* variable = std::getenv("FRAMESKIP");
    if (frame_seconds || variable == nullptr || *variable == '\0') {
        return frame_seconds.value_or(10);
    }
    try {
        return frame_interval()(variable);
    } catch (const Error& error) {
        throw cli::UsageError{"FRAMESKIP: " + error.diagnostics().front().message};
    }
}

void Options::check_queues() const {
    if (format == airport::StudyFormat::roster && !queues.target) {
        throw cli::UsageError{"--format roster needs --size-for", "give a target, such as --size-for 95:10"};
    }
    if (!tool.given("checkpoints") || model == Model::gates) {
        const std::string need =
            model == Model::gates ? "needs passengers, so not --model gates" : "needs --checkpoints";
        tool.refuse({"size-for", "levels"}, need);
        if (format == airport::StudyFormat::queues) {
            throw cli::UsageError{"--format queues " + need};
        }
    }
    if (!queues.target) {
        tool.refuse({"pool-days", "no-pool-days"}, "needs --size-for");
    } else {
        if (queues.no_pool_days) {
            tool.refuse({"pool-days"}, "does not go with --no-pool-days");
        }
        tool.refuse({"roster", "shard", "score"},
                    "does not go with --size-for; save its roster with --format roster, and pass that");
    }
}

bool Options::rates_places() const {
    return format == airport::StudyFormat::service || format == airport::StudyFormat::html;
}

void Options::check_one_day() const {
    const std::string name = "--format " + std::string{to_string(format)};
    if (format != airport::StudyFormat::frames) {
        tool.refuse({"frame-seconds"}, "is for --format frames");
    }
    if (format == airport::StudyFormat::agents) {
        tool.refuse({"from", "to"}, "does not go with --format agents, which shows the moment of --at");
        if (!tool.given("at")) {
            throw cli::UsageError{name + " needs --at", "give a time, such as --at 8:00"};
        }
    } else {
        tool.refuse({"at"}, "is for --format agents");
    }
    if (format != airport::StudyFormat::frames && format != airport::StudyFormat::agents) {
        return;
    }
    if (study.replications() > 1 || tool.given("shard")) {
        throw cli::UsageError{name + " shows one day, so it takes neither --replications nor --shard",
                              "--seed gives another day"};
    }
    if (!field_path()) {
        throw cli::UsageError{name + " needs a field", "name one, or write - to pipe it in"};
    }
}

void Options::check() const {
    study.check("the only operand is the field; name a schedule with --schedule");
    if (study.merging()) {
        return;
    }
    if (schedule.has_schedule()) {
        tool.refuse({"flights", "length"}, "shapes the random day, and does not go with --schedule");
    } else {
        tool.refuse({"compare", "transfers"}, "needs --schedule");
    }
    if (score) {
        tool.refuse({"format", "compare", "compare-policy", "baseline", "shard"}, "does not go with --score");
    }
    check_queues();
    if (!study::shows_difference(to_string(format))) {
        tool.refuse({"compare", "compare-policy"}, "shows only in the formats report, days, replications and html");
    }
    check_one_day();
    if (!rates_places()) {
        tool.refuse({"standards"}, "shows only in the formats service and html");
    }
    if (model == Model::gates) {
        tool.refuse({"growth", "standards", "at"}, "needs passengers, so not --model gates");
        if (format == airport::StudyFormat::service) {
            throw cli::UsageError{"--format service needs passengers, so not --model gates"};
        }
    }
    if (trim(policy).empty() || (compare_policy && trim(*compare_policy).empty())) {
        throw cli::UsageError{"the policy's command is empty"};
    }
    const bool talks = policy == "-" || compare_policy == "-";
    if (talks && tool.output_path().value_or("-") == "-") {
        throw cli::UsageError{"the policy - talks on standard output, so the result needs -o FILE"};
    }
    const std::array readers{field_path() == "-", schedule.schedule_path() == "-", compare == "-", score, talks};
    if (std::ranges::count(readers, true) > 1) {
        throw cli::UsageError{"only one of the field, a schedule, --score and the policy can use standard input",
                              "name files for the others"};
    }
}

}  // namespace scenario::gatesim
