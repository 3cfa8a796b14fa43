#pragma once

#include <scenario/evacuation.hpp>
#include <scenario/quake/damage.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tools/common/cli/tool.hpp"

namespace scenario::cli {

/// Declares --reduction-ratio and --as-placed: how many people the civilians of a scenario stand for.
class ThinningOptions {
public:
    explicit ThinningOptions(Tool& tool);

    /// Sets the scenario's ratio. It warns if that is unknown, and the census in the map's folder is thinned.
    void apply(Scenario& scenario, const std::string& file, const std::filesystem::path& map_folder) const;

private:
    Tool& m_tool;
    const std::optional<double>& m_ratio;
    const bool& m_as_placed;
};

/// Declares the options about the people of an evacuation, which both models take.
class EvacueeOptions {
public:
    explicit EvacueeOptions(Tool& tool);

    [[nodiscard]] static std::vector<std::string> names() {
        return {"who", "reaction", "stairs", "reduction-ratio", "as-placed"};
    }
    /// `quake` is the first of the run.
    [[nodiscard]] EvacuationOptions read(const quake::Damage& quake, std::uint64_t seed) const;
    [[nodiscard]] Range reaction() const { return m_reaction; }
    [[nodiscard]] const ThinningOptions& thinning() const { return m_thinning; }

private:
    Tool& m_tool;
    const std::optional<Who>& m_who;
    const Range& m_reaction;
    const double& m_stairs;
    ThinningOptions m_thinning;
};

}  // namespace scenario::cli
