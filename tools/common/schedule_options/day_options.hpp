#pragma once

#include <scenario/layout.hpp>
#include <scenario/schedule.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "tools/common/cli/tool.hpp"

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

/// The gates of the field that `file` holds. Throws Error if it has none.
[[nodiscard]] std::vector<std::string> field_gate_names(const Layout& layout, const std::string& file);

}  // namespace scenario::cli
