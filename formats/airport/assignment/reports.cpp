#include <fmt/core.h>

#include <array>
#include <cmath>
#include <span>

#include "formats/airport/assignment/findings.hpp"
#include "formats/airport/day/gantt.hpp"
#include "formats/airport/schedule/times.hpp"
#include "formats/io/text/escape.hpp"
#include "formats/io/text/json.hpp"
#include "formats/io/text/print.hpp"
#include "formats/report/study/estimates.hpp"

namespace scenario::assignment {
namespace {

constexpr std::array compared_metrics{Metric::passenger_time, Metric::mean_walk,   Metric::gate_wait,
                                      Metric::passenger_wait, Metric::total_delay, Metric::on_time_share,
                                      Metric::gate_changes};
constexpr std::array bus_metrics{Metric::remote_stays, Metric::bus_passengers, Metric::bus_time};

/// Adds `before`, `after` and `difference`.
Json with_estimates(Json object, const PlanComparison& days, std::span<const Metric> metrics) {
    for (const auto& [key, samples] :
         {std::pair{"before", &days.other}, {"after", &days.plan}, {"difference", &days.difference}}) {
        for (const Metric metric : metrics) {
            object[key][metric_names[static_cast<std::size_t>(metric)]] = study::estimate_json((*samples)[metric]);
        }
    }
    return object;
}

Json comparison_json(const Findings& findings, const PlanComparison& days, bool with_changes) {
    return with_estimates({{"baseline", findings.has_given_plan() ? "given" : "longest-idle"},
                           {"model", to_string(findings.conditions.model)},
                           {"replications", days.days}},
                          days, std::span{compared_metrics}.first(compared_metrics.size() - (with_changes ? 0 : 1)));
}

Json headline_json(const Gain& gain) {
    const auto rise = gain.smaller().difference[gain.metric].ci95();
    return {{"metric", metric_names[static_cast<std::size_t>(gain.metric)]},
            {"from", gain.is_smaller_with_changes() ? "gain_with_changes" : "gain"},
            {"mean", gain.mean(gain.smaller())},
            {"ci95", rise ? Json::array({0 - rise->high, 0 - rise->low}) : Json()}};
}

std::string tenths(std::optional<double> value) {
    return value ? fmt::format("{}", std::round(*value * 10) / 10 + 0.0) : "";
}

}  // namespace

void write_report(std::ostream& out, const Findings& findings) {
    const Assignment& made = findings.solution.assignment;
    const auto& proof = findings.solution.proof;
    const auto& gain = findings.gain;
    Json report{{"format-version", 1},
                {"objective", made.objective},
                {"given_objective", findings.solution.given_objective},
                {"unit", findings.unit()},
                {"bound", proof ? Json(proof->bound) : Json()},
                {"proven", proof && proof->proven},
                {"stays", made.plan.size()},
                {"remote", made.remote},
                {"remote_bound", proof ? Json(proof->remote_bound) : Json()},
                {"gates_used", made.gates_used},
                {"tows", findings.schedule.tows()},
                {"changes", made.changes},
                {"given_violations", findings.given_violations},
                {"cut_short", made.cut_short},
                {"headline", gain ? headline_json(*gain) : Json()},
                {"share_of_gain", findings.share_of_gain()},
                {"changes_saved", gain ? Json(gain->changes_saved()) : Json()},
                {"gain", gain ? comparison_json(findings, gain->fixed, false) : Json()},
                {"gain_with_changes", gain ? comparison_json(findings, gain->with_changes, true) : Json()},
                {"bus", gain ? with_estimates({}, gain->fixed, bus_metrics) : Json()},
                {"baseline_overflow", gain ? Json(findings.baseline_overflow()) : Json()},
                {"remote_stays", Json::array()},
                {"violations", Json::array()},
                {"inputs", findings.inputs},
                {"assumed", Json::object()}};
    for (const Findings::RemoteStay& stay : findings.remote_stays()) {
        report["remote_stays"].push_back(
            {{"flight", stay.flight.name}, {"line", stay.flight.line}, {"reason", stay.reason}});
    }
    for (const Violation& violation : findings.violations) {
        const Flight& flight = findings.schedule.flights[findings.schedule.stays[violation.stay].first_flight()];
        report["violations"].push_back({{"flight", flight.name},
                                        {"line", flight.line},
                                        {"rule", to_string(violation.rule)},
                                        {"message", violation.message}});
    }
    for (const auto& [name, value] : findings.assumed) {
        report["assumed"][name] = value;
    }
    for (const Solution& point : findings.front) {
        report["pareto"].push_back({{"remote", point.assignment.remote},
                                    {"walk", point.assignment.objective},
                                    {"proven", point.proof && point.proof->proven}});
    }
    write_json(out, report);
}

void write_changes(std::ostream& out, const Findings& findings) {
    const Schedule& schedule = findings.schedule;
    out << "flight,line,time,old_gate,new_gate,walk_before,walk_after,gate_wait_saved,passenger_minutes_saved\n";
    for (const Change& change : credit_changes(schedule, findings.plan(), findings.before, findings.after)) {
        const Stay& stay = schedule.stays[change.stay];
        const Flight& flight = schedule.flights[stay.first_flight()];
        print(out, "{},{},{},{},{},{},{},{},{}\n", csv_cell(airport::stay_name(schedule, stay)), flight.line,
              moment_text(schedule.first_day, flight.time), csv_cell(given_gates(schedule, stay)),
              csv_cell(schedule.gate_name(findings.plan()[change.stay])), tenths(change.before.mean_walk()),
              tenths(change.after.mean_walk()), tenths(change.gate_wait_saved),
              findings.conditions.walks.empty() ? "" : tenths(change.passenger_minutes_saved));
    }
}

void write_front(std::ostream& out, const Findings& findings) {
    out << "remote,walk,proven\n";
    for (const Solution& point : findings.front) {
        print(out, "{},{},{}\n", point.assignment.remote, tenths(point.assignment.objective),
              point.proof && point.proof->proven ? "yes" : "no");
    }
}

}  // namespace scenario::assignment
