#include "tools/gateopt/findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/text/json.hpp"
#include "libscenario/core/words.hpp"

namespace scenario::gateopt {
namespace {

constexpr std::array compared_metrics{Metric::passenger_time, Metric::mean_walk,   Metric::gate_wait,
                                      Metric::passenger_wait, Metric::total_delay, Metric::on_time_share};

std::string_view unit_of(Objective objective) {
    if (objective == Objective::gates) {
        return "gates";
    }
    return objective == Objective::walk ? "passenger-metres" : "passenger-minutes";
}

bool has_given_plan(const Schedule& schedule) {
    return std::ranges::any_of(schedule.stays, [](const Stay& stay) { return stay.gate != no_gate; });
}

struct RemoteStay {
    const Flight& flight;
    std::string reason;
    bool unfit{};  ///< No gate could take it, whatever the other stays do.
};

std::vector<RemoteStay> remote_stays(const Findings& findings) {
    const Schedule& schedule = findings.schedule;
    std::vector<RemoteStay> remote;
    for (std::size_t index = 0; index < schedule.stays.size(); ++index) {
        if (const Stay& stay = schedule.stays[index]; findings.assignment.plan[index] == remote_gate) {
            const std::string why = stay.pinned ? "" : why_no_gate(schedule, findings.conditions.procedures, stay);
            const char* other = stay.pinned ? "it is pinned there" : "the gates that accept it serve other flights";
            remote.push_back({schedule.flights[stay.first_flight()], why.empty() ? other : why, !why.empty()});
        }
    }
    return remote;
}

template <typename Value>
Json or_null(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

Json metrics_json(const MetricSamples& samples) {
    Json metrics = Json::object();
    for (const Metric metric : compared_metrics) {
        const auto interval = samples[metric].ci95();
        metrics[std::string{metric_names[static_cast<std::size_t>(metric)]}] = {
            {"mean", or_null(samples[metric].mean())},
            {"ci95", interval ? Json::array({interval->low, interval->high}) : Json()}};
    }
    return metrics;
}

void tell_change(cli::Terminal& terminal, const PlanComparison& gain, Metric metric, std::string_view unit,
                 int decimals) {
    const auto before = gain.other[metric].mean();
    const auto after = gain.plan[metric].mean();
    if (!before || !after) {
        return;
    }
    const auto figure = [&](double value) { return fmt::format("{:.{}f}", value + 0.0, decimals); };
    std::string line = fmt::format("  {:<15} {} -> {} {}", metric_names[static_cast<std::size_t>(metric)],
                                   figure(*before), figure(*after), unit);
    if (const auto interval = gain.difference[metric].ci95(); interval && interval->low != interval->high) {
        const bool worse = *after > *before;
        line += fmt::format(", {} of {} (95% interval {} to {})", worse ? "a loss" : "a gain",
                            figure(std::abs(*after - *before)), figure(worse ? interval->low : -interval->high),
                            figure(worse ? interval->high : -interval->low));
    }
    terminal.say(line);
}

void tell_proof(cli::Terminal& terminal, const Findings& findings) {
    const Assignment& assignment = findings.assignment;
    const assignment::Proof& proof = *findings.proof;
    if (proof.proven) {
        terminal.say("proven: no plan is better");
        return;
    }
    std::string line = fmt::format("not proven: the bound is {:.7g} {}", proof.bound, unit_of(findings.objective));
    if (assignment.objective > 0) {
        line += fmt::format(", {:.2f}% below this plan", 100 * (1 - proof.bound / assignment.objective));
    }
    if (proof.remote_bound && assignment.remote > 0) {
        line += fmt::format(", and no plan has fewer than {}", counted(*proof.remote_bound, "remote stay"));
    }
    terminal.say(line);
    if (proof.relaxed) {
        terminal.say("the bound leaves out waits or transfers between flights, which are too many for the solver");
    }
}

}  // namespace

void write_report(std::ostream& out, const Findings& findings) {
    const Assignment& assignment = findings.assignment;
    const auto& proof = findings.proof;
    Json remote = Json::array();
    for (const RemoteStay& stay : remote_stays(findings)) {
        remote.push_back({{"flight", stay.flight.name}, {"line", stay.flight.line}, {"reason", stay.reason}});
    }
    Json gain;
    if (findings.gain) {
        gain = {{"baseline", has_given_plan(findings.schedule) ? "given" : "longest-idle"},
                {"model", to_string(findings.conditions.model)},
                {"replications", findings.gain->days},
                {"before", metrics_json(findings.gain->other)},
                {"after", metrics_json(findings.gain->plan)},
                {"difference", metrics_json(findings.gain->difference)}};
    }
    write_json(out, {{"format-version", 1},
                     {"objective", assignment.objective},
                     {"unit", unit_of(findings.objective)},
                     {"bound", proof ? Json(proof->bound) : Json()},
                     {"proven", proof && proof->proven},
                     {"stays", assignment.plan.size()},
                     {"remote", assignment.remote},
                     {"remote_bound", or_null(proof ? proof->remote_bound : std::nullopt)},
                     {"gates_used", assignment.gates_used},
                     {"changes", assignment.changes},
                     {"given_violations", findings.given_violations},
                     {"cut_short", assignment.cut_short},
                     {"gain", gain},
                     {"remote_stays", remote}});
}

void tell_findings(cli::Terminal& terminal, const Findings& findings) {
    constexpr std::size_t most_warnings = 20;
    const Assignment& assignment = findings.assignment;
    std::size_t unfit = 0;
    for (const RemoteStay& stay : remote_stays(findings)) {
        if (stay.unfit && unfit++ < most_warnings) {
            terminal.warn(findings.schedule.location(stay.flight),
                          fmt::format("flight {} goes remote: {}", in_quotes(stay.flight.name), stay.reason));
        }
    }
    if (unfit > most_warnings) {
        terminal.note({}, fmt::format("no gate can take {} more; --report lists them all", unfit - most_warnings));
    }
    const bool given = has_given_plan(findings.schedule);
    terminal.say(
        fmt::format("{} on {} and {} remote{}", counted(assignment.plan.size() - assignment.remote, "stay"),
                    counted(assignment.gates_used, "gate"), assignment.remote,
                    given ? fmt::format(", with {} to your plan", counted(assignment.changes, "change")) : ""));
    if (findings.given_violations > 0) {
        terminal.say(fmt::format("your plan has {}, which --check lists; this one has none",
                                 counted(findings.given_violations, "violation")));
    }
    if (assignment.cut_short) {
        terminal.say("stopped early: this is the best plan so far");
    }
    if (findings.proof) {
        tell_proof(terminal, findings);
    }
    if (const auto& gain = findings.gain) {
        terminal.say(fmt::format(
            "from {} to this plan, on {} of the {} model:", given ? "your plan" : "a plan of longest-idle gates",
            counted(gain->days, "fresh day"), to_string(findings.conditions.model)));
        tell_change(terminal, *gain, Metric::passenger_time, "min", 2);
        tell_change(terminal, *gain, Metric::mean_walk, "m", 1);
        tell_change(terminal, *gain, Metric::gate_wait, "min a day", 1);
    }
}

void write_violations(std::ostream& out, const Schedule& schedule, const std::vector<Violation>& violations) {
    for (const Violation& violation : violations) {
        out << fmt::format("{}:{}: {}: {}\n", printable(schedule.file),
                           schedule.flights[schedule.stays[violation.stay].first_flight()].line,
                           to_string(violation.rule), violation.message);
    }
}

}  // namespace scenario::gateopt
