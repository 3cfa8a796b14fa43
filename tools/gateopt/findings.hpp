#pragma once

#include <scenario/assignment.hpp>

#include <optional>
#include <ostream>
#include <vector>

#include "libscenario/assignment/exact.hpp"
#include "tools/cli/terminal.hpp"

namespace scenario::gateopt {

/// All that a run of gateopt has to tell.
struct Findings {
    const Schedule& schedule;
    const Conditions& conditions;
    Objective objective{};
    Assignment assignment;
    std::optional<assignment::Proof> proof;
    std::size_t given_violations{};      ///< Of the given plan, not counting stays without a gate.
    std::optional<PlanComparison> gain;  ///< Over the given plan, with the longest idle gate where that has none.
};

void write_report(std::ostream& out, const Findings& findings);

/// Warns of each stay that no gate could take, and sums up the rest.
void tell_findings(cli::Terminal& terminal, const Findings& findings);

/// A line for each: `file:line: rule: what is wrong`.
void write_violations(std::ostream& out, const Schedule& schedule, const std::vector<Violation>& violations);

}  // namespace scenario::gateopt
