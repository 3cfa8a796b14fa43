#pragma once

#include <scenario/evacuation.hpp>

#include "tools/cli/tool.hpp"
#include "tools/crowdsim/simulation.hpp"

namespace scenario::crowdsim {

/// A town's civilians as the people of a run: --map, --gisini and the options that go with them.
class TownOptions {
public:
    explicit TownOptions(cli::Tool& tool);

    /// Whether the user asked for an evacuation. Throws UsageError for half a request.
    [[nodiscard]] bool is_wanted() const;
    [[nodiscard]] const std::optional<std::string>& scenario_path() const { return m_gisini; }
    [[nodiscard]] Participants load(const Field& field, std::uint64_t seed) const;

private:
    cli::Tool& m_tool;
    EvacuationOptions m_options;
    const std::optional<std::string>& m_map;
    const std::optional<std::string>& m_gisini;
    const cli::Range& m_reaction;
};

}  // namespace scenario::crowdsim
