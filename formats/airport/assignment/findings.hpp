#pragma once

#include <scenario/assignment.hpp>

#include <cstddef>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "libscenario/airport/assignment/changes.hpp"
#include "libscenario/airport/assignment/gain.hpp"
#include "libscenario/airport/assignment/solve.hpp"

// What gateopt finds, and the forms in which it writes that.

namespace scenario::assignment {

struct Findings {
    /// What a search with no limit on changes reached.
    struct Unlimited {
        std::size_t changes{};
        double gain{};
    };
    struct RemoteStay {
        const Flight& flight;
        std::string reason;
        bool unfit{};  ///< No gate could take it, whatever the other stays do.
    };

    const Schedule& schedule;
    const Conditions& conditions;
    Objective objective{};
    Solution solution;
    std::vector<Solution> front;        ///< If one was asked for. `solution` is its first.
    std::size_t given_violations{};     ///< Not counting stays without a gate.
    std::vector<Violation> violations;  ///< Those that remain.
    Plan baseline;
    std::optional<Gain> gain;
    std::optional<Unlimited> unlimited;
    std::vector<FlightFigures> before;  ///< These two are by flight, in the way of the smaller gain.
    std::vector<FlightFigures> after;
    std::vector<std::string_view> airlines;  ///< By flight, or empty.
    std::vector<std::string> inputs;
    std::vector<std::pair<std::string, std::string>> assumed;

    [[nodiscard]] const Plan& plan() const { return solution.assignment.plan; }
    [[nodiscard]] bool has_given_plan() const;
    [[nodiscard]] std::string_view unit() const;
    [[nodiscard]] std::vector<RemoteStay> remote_stays() const;
    /// How many stays the baseline sends to the remote stand, beyond those that the user did.
    [[nodiscard]] std::size_t baseline_overflow() const;
    /// Of the gain without a limit on changes. Absent if that is no gain.
    [[nodiscard]] std::optional<double> share_of_gain() const;

    /// These give sentences with no capital letter and no full stop.
    [[nodiscard]] std::string headline() const;
    [[nodiscard]] std::string baseline_words() const;
    [[nodiscard]] std::vector<std::string> plan_words() const;
};

/// A metric as gains show it.
struct ShownMetric {
    Metric metric{};
    std::string_view label;
    std::string_view unit;
    int decimals{};

    [[nodiscard]] std::string_view key() const { return metric_names[static_cast<std::size_t>(metric)]; }
};

/// Those that say something about these two plans. Less is better in each.
[[nodiscard]] std::vector<ShownMetric> shown_metrics(const PlanComparison& comparison);

/// Such as "2.5 m (95% interval 2.1 to 2.9)": the figure before minus the one after, times `sign`.
[[nodiscard]] std::string gain_text(const PlanComparison& comparison, const ShownMetric& shown, double sign = 1,
                                    std::string_view unit = {});

/// The gate that the user gave, or the two of a turnaround with a bar between.
[[nodiscard]] std::string given_gates(const Schedule& schedule, const Stay& stay);

void write_report(std::ostream& out, const Findings& findings);
/// These two need `before` and `after`.
void write_changes(std::ostream& out, const Findings& findings);
void write_page(std::ostream& out, const Findings& findings);
void write_front(std::ostream& out, const Findings& findings);

/// `file:line: rule: what is wrong`, with no line end.
[[nodiscard]] std::string violation_line(const Schedule& schedule, const Violation& violation);

}  // namespace scenario::assignment
