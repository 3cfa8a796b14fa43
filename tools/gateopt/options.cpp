#include "tools/gateopt/options.hpp"

#include <filesystem>
#include <set>

#include "libscenario/base/core/words.hpp"

namespace scenario::gateopt {
namespace {

bool parse_pareto(std::string_view typed) {
    const std::string words = lower_case(typed);
    const auto parts = split(words, ",");
    if (parts.size() != 2 || std::set(parts.begin(), parts.end()) != std::set<std::string_view>{"walk", "remote"}) {
        throw Error{in_quotes(typed) + " is not walk,remote"};
    }
    return true;
}

}  // namespace

Options::Options(cli::Tool& frame)
    : tool{frame},
      field{tool.operand("FIELD")},
      chosen_objective{tool.choice<Objective>("objective",
                                              {{"passenger-time", Objective::passenger_time},
                                               {"walk", Objective::walk},
                                               {"gates", Objective::gates},
                                               {"idle-variance", Objective::idle_variance}},
                                              "what to minimise, after remote stays")},
      check{tool.flag("check", "only list the rules that the given plan breaks")},
      hindsight{tool.flag("hindsight", "plan on each flight's own delay, not on draws from all of them")},
      max_changes{tool.optional({"max-changes", "N", "move at most N stays from their given gates"},
                                cli::integer(0, 1'000'000'000))},
      change_cost{tool.option({"change-cost", "COST", "the price of each such move, in the objective's unit"}, "0",
                              cli::number(0, 1e9))},
      allow_remote{tool.optional({"allow-remote", "N", "let up to N stays go remote, where that lowers the objective"},
                                 cli::integer(0, 1'000'000'000))},
      pareto{tool.optional<bool>({"pareto", "walk,remote", "write the least walking for each number of remote stays"},
                                 parse_pareto)},
      exact{tool.flag("exact", "go on to prove the plan best, or to bound how far off it is")},
      time_limit{tool.optional({"time-limit", "S", "give the best plan so far by then (default none; 60 with --exact)"},
                               cli::number(0.001, 1e7))},
      steps{tool.optional({"steps", "N", "the moves that each run of the search tries (default: by the size)"},
                          cli::unsigned_integer())},
      replications{tool.option({"replications", "N", "on how many simulated days to measure the gain"}, "100",
                               cli::integer(0, 1'000'000))},
      report{tool.optional({"report", "FILE", "write the figures as JSON"}, cli::text())},
      changes{tool.optional({"changes", "FILE", "write each change with its gain, as CSV"}, cli::file_of({".csv"}))},
      html{
          tool.optional({"html", "FILE", "write a page that compares the two plans"}, cli::file_of({".html", ".htm"}))},
      schedule{tool},
      passengers{tool, schedule},
      seed{tool.seed()} {
    tool.threads();
}

void Options::check_usage() const {
    if (!schedule.has_schedule()) {
        throw cli::UsageError{"--schedule is required",
                              "give the flights as --schedule FILE, or --schedule - to pipe them"};
    }
    if (field == "-" && schedule.schedule_path() == "-") {
        throw cli::UsageError{"the field and the schedule cannot both come from standard input"};
    }
    if (hindsight) {
        tool.refuse({"delays"}, "does not go with --hindsight");
    }
    if (check) {
        tool.refuse({"exact", "report", "changes", "html", "pareto", "max-changes", "allow-remote"},
                    "does not go with --check, which makes no plan");
    } else if (objective() == Objective::walk && !field && !tool.given("gate-table") && !tool.given("distances")) {
        throw cli::UsageError{pareto ? "--pareto needs the walks" : "--objective walk needs the walks",
                              "give a FIELD, --distances, or a --gate-table with a walk column"};
    }
    if (pareto) {
        tool.refuse({"allow-remote", "change-cost", "changes"}, "does not go with --pareto");
        if (chosen_objective != Objective::walk) {
            tool.refuse({"objective"}, "must be walk with --pareto");
        }
    }
    if (objective() == Objective::idle_variance) {
        tool.refuse({"exact"}, "does not go with --objective idle-variance, for which the solver has no model");
    }
    const std::string output = tool.output_path().value_or("-");
    if (const auto ending = lower_case(std::filesystem::path{output}.extension().string());
        ending == ".xlsx" || ending == ".ods") {
        throw cli::UsageError{"the plan is written as CSV, not as a workbook", "give -o a name that ends in .csv"};
    }
    std::set<std::string> places{output};
    for (const auto& path : {report, changes, html}) {
        if (path && !places.insert(*path).second) {
            throw cli::UsageError{"two outputs cannot go to one place",
                                  "give -o, --report, --changes and --html a file each"};
        }
    }
}

}  // namespace scenario::gateopt
