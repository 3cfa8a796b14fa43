#pragma once

#include <scenario/population.hpp>
#include <scenario/town/places.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/common/cli/table_files.hpp"
#include "tools/common/cli/tool.hpp"

namespace scenario::cli {

/// --refuges, --fires and the other counts, --refuge-ids and --beds.
class FixtureOptions {
public:
    explicit FixtureOptions(Tool& tool);

    /// `fixtures` are those of --base, or none.
    void add_to(std::vector<Fixture>& fixtures, const Town& town, const TableFiles& tables, std::uint64_t seed) const;
    /// Those that make a difference, as words of a command.
    [[nodiscard]] std::vector<std::string> words() const;

private:
    /// The counts of the options that are not given.
    [[nodiscard]] FixturePlan default_plan() const;
    [[nodiscard]] FixturePlan plan() const;
    void add_named_refuges(std::vector<Fixture>& fixtures, const Town& town, const TableFiles& tables) const;

    Tool& m_tool;
    std::vector<const Range*> m_ranges;
    const std::optional<std::string>* m_refuge_ids{};
    const std::optional<Range>* m_beds{};
};

}  // namespace scenario::cli
