#pragma once

#include <scenario/assignment.hpp>

#include <cstdint>
#include <optional>
#include <string>

#include "tools/common/cli/tool.hpp"
#include "tools/common/passenger_options/passenger_options.hpp"
#include "tools/common/schedule_options/schedule_options.hpp"

namespace scenario::gateopt {

/// Declares gateopt's command line. The members hold their values inside Tool::run().
struct Options {
    explicit Options(cli::Tool& frame);

    /// Throws UsageError for options that do not go together.
    void check_usage() const;
    [[nodiscard]] Objective objective() const { return pareto ? Objective::walk : chosen_objective; }

    cli::Tool& tool;
    const std::optional<std::string>& field;
    const Objective& chosen_objective;
    const bool& check;
    const bool& hindsight;
    const std::optional<int>& max_changes;
    const double& change_cost;
    const std::optional<int>& allow_remote;
    const std::optional<bool>& pareto;
    const bool& exact;
    const std::optional<double>& time_limit;
    const std::optional<std::uint64_t>& steps;
    const int& replications;
    const std::optional<std::string>& report;
    const std::optional<std::string>& changes;
    const std::optional<std::string>& html;
    cli::ScheduleOptions schedule;
    cli::PassengerOptions passengers;
    const std::uint64_t& seed;
};

}  // namespace scenario::gateopt
