#include "tools/gateopt/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libscenario/base/core/words.hpp"

namespace scenario::gateopt {
namespace {

void warn_of_stays(cli::Terminal& terminal, const assignment::Findings& findings) {
    constexpr std::size_t most_warnings = 20;
    const Schedule& schedule = findings.schedule;
    std::size_t unfit = 0;
    for (const auto& stay : findings.remote_stays()) {
        if (stay.unfit && unfit++ < most_warnings) {
            terminal.warn(schedule.location(stay.flight),
                          fmt::format("flight {} goes remote: {}", in_quotes(stay.flight.name), stay.reason));
        }
    }
    if (unfit > most_warnings) {
        terminal.note({}, fmt::format("no gate can take {} more; --report lists them all", unfit - most_warnings));
    }
    // A real plan has hundreds of clashes on scheduled times.
    constexpr std::size_t most_violations = 3;
    const std::size_t left = findings.violations.size();
    for (const Violation& violation : std::span{findings.violations}.first(std::min(left, most_violations))) {
        terminal.warn(schedule.location(schedule.flights[schedule.stays[violation.stay].first_flight()]),
                      "as in your plan, " + violation.message);
    }
    if (left > most_violations) {
        terminal.note({}, fmt::format("{} more violations remain; --report lists them all", left - most_violations));
    }
}

void tell_comparison(cli::Terminal& terminal, std::string_view title, const PlanComparison& days) {
    terminal.say(title);
    for (const assignment::ShownMetric& shown : assignment::shown_metrics(days)) {
        const double rise = days.difference[shown.metric].mean().value_or(0);
        terminal.say(fmt::format(
            "    {0:<15} {1:.{3}f} -> {2:.{3}f} {4}{5}", shown.key(), days.other[shown.metric].mean().value_or(0),
            days.plan[shown.metric].mean().value_or(0), shown.decimals, shown.unit,
            std::abs(rise) < 1e-9
                ? ""
                : fmt::format(", a {} of {}", rise > 0 ? "loss" : "gain", gain_text(days, shown, rise > 0 ? -1 : 1))));
    }
}

}  // namespace

void tell_findings(cli::Terminal& terminal, const assignment::Findings& findings) {
    warn_of_stays(terminal, findings);
    if (findings.front.size() == 1) {
        terminal.say("the front is one point: at this price of a bus ride, more remote stays save no walking");
    } else if (!findings.front.empty()) {
        terminal.say(fmt::format("the front has {} points, and --allow-remote N gives the plan of each; the first:",
                                 findings.front.size()));
    }
    for (const std::string& line : findings.plan_words()) {
        terminal.say(line);
    }
    if (const auto& gain = findings.gain) {
        terminal.say(fmt::format("from {} to this plan, on {} of the {} model:", findings.baseline_words(),
                                 counted(gain->fixed.days, "simulated day"), to_string(findings.conditions.model)));
        tell_comparison(terminal, "  with fixed gates:", gain->fixed);
        tell_comparison(terminal, "  with gate changes on the day, in both plans:", gain->with_changes);
        terminal.say("result: " + findings.headline());
    }
}

}  // namespace scenario::gateopt
