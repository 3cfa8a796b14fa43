#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "formats/airport/day/study.hpp"
#include "tools/common/cli/tool.hpp"
#include "tools/common/force_options/force_options.hpp"
#include "tools/common/passenger_options/passenger_options.hpp"
#include "tools/common/schedule_options/schedule_options.hpp"
#include "tools/common/study_options/study_options.hpp"
#include "tools/gatesim/inputs/planning_options.hpp"
#include "tools/gatesim/inputs/queue_options.hpp"

namespace scenario::gatesim {

/// Declares gatesim's command line. The members hold their values inside Tool::run().
struct Options {
    explicit Options(cli::Tool& frame);

    /// Throws UsageError for options that do not go together.
    void check() const;
    /// Absent if there is no field.
    [[nodiscard]] std::optional<std::string> field_path() const;
    /// Whether the format gives levels of service.
    [[nodiscard]] bool rates_places() const;
    /// From the option, or else from the environment's FRAMESKIP.
    [[nodiscard]] double seconds_between_frames() const;

    cli::Tool& tool;
    const std::optional<std::string>& operand;
    const std::optional<Model>& model;
    const airport::StudyFormat& format;
    cli::StudyOptions study;
    const std::optional<std::string>& compare;
    const bool& score;
    const std::string& policy;
    const std::optional<std::string>& compare_policy;
    const double& policy_timeout;
    const bool& announce;
    const std::optional<double>& frame_seconds;
    cli::ScheduleOptions schedule;
    cli::PassengerOptions passengers;
    QueueOptions queues;
    PlanningOptions planning;
    cli::RandomDayOptions random_day;
    cli::ForceOptions forces;
    const std::uint64_t& seed;

private:
    void check_queues() const;
    void check_one_day() const;
};

}  // namespace scenario::gatesim
