#pragma once

#include <scenario/population.hpp>

#include <string>
#include <vector>

#include "tools/cli/tool.hpp"

namespace scenario::cli {

/// --refuges, --fires and the other counts.
class FixtureOptions {
public:
    explicit FixtureOptions(Tool& tool);

    [[nodiscard]] FixturePlan plan() const;
    [[nodiscard]] static std::vector<std::string> names();
    /// Those that differ from their defaults, as words of a command.
    [[nodiscard]] std::vector<std::string> words() const;

private:
    std::vector<const Range*> m_ranges;
};

}  // namespace scenario::cli
