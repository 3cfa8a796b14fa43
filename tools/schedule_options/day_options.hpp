#pragma once

#include <scenario/schedule.hpp>

#include <cstddef>
#include <optional>

#include "tools/cli/tool.hpp"

namespace scenario::cli {

/// Declares --flights and --length, which shape the paper's random day.
class RandomDayOptions {
public:
    explicit RandomDayOptions(Tool& tool);

    [[nodiscard]] RandomDay day(PassengerRange passengers) const { return {m_flights, m_length, passengers}; }

private:
    const int& m_flights;
    const Minutes& m_length;
};

/// Declares --passengers.
[[nodiscard]] const PassengerRange& passengers_option(Tool& tool);

/// Declares --gate-count.
[[nodiscard]] const std::optional<int>& gate_count_option(Tool& tool);

}  // namespace scenario::cli
