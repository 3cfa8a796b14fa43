#pragma once

#include <scenario/airport.hpp>

#include <optional>
#include <string>

#include "tools/common/cli/tool.hpp"

namespace scenario::gatesim {

/// Declares a planner's questions: --growth, --from, --to, --at and --standards.
class PlanningOptions {
public:
    explicit PlanningOptions(cli::Tool& tool);

    /// Throws UsageError unless it overlaps `busy`, the time in which the schedule has aircraft or passengers.
    [[nodiscard]] Period period(const Schedule& schedule, Period busy) const;
    /// The same, for --at.
    [[nodiscard]] Minutes moment(const Schedule& schedule, Period busy) const;

    const std::optional<double>& growth;
    const std::optional<std::string>& standards;

private:
    const std::optional<std::string>& m_from;
    const std::optional<std::string>& m_to;
    const std::optional<std::string>& m_at;
};

}  // namespace scenario::gatesim
