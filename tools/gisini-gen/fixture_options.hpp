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

/// What the counts that are not given depend on.
struct FixtureSetting {
    const Town& town;
    const std::optional<Scenario>& like;  ///< That of --like.
    bool has_beds{};                      ///< Whether the scenario is for a server whose refuges have beds.
    std::uint64_t seed{};
};

/// --refuges, --fires and the other counts, --refuge-ids and --beds.
class FixtureOptions {
public:
    /// The median of the city scenarios that come with rcrs-server.
    static constexpr int usual_beds = 50;

    explicit FixtureOptions(Tool& tool);

    /// `fixtures` are those of --base, or none. True if a refuge got the usual beds.
    bool add_to(std::vector<Fixture>& fixtures, const FixtureSetting& setting, const TableFiles& tables) const;
    /// Those that were given, as words of a command.
    [[nodiscard]] std::vector<std::string> words() const;

private:
    [[nodiscard]] FixturePlan plan(const FixtureSetting& setting) const;
    void add_named_refuges(std::vector<Fixture>& fixtures, const Town& town, const TableFiles& tables) const;

    Tool& m_tool;
    std::vector<const Range*> m_ranges;
    const std::optional<std::string>* m_refuge_ids{};
    const std::optional<Range>* m_beds{};
};

}  // namespace scenario::cli
