#pragma once

#include <scenario/formats/quake.hpp>

#include <optional>
#include <string>
#include <vector>

#include "tools/common/cli/tool.hpp"
#include "tools/quakesim/shaken_map.hpp"

namespace scenario::cli {

/// --magnitude, --epicentre, --rupture, --mechanism and --vs30: shaking by an equation.
class RuptureOptions {
public:
    explicit RuptureOptions(Tool& tool);

    /// Whether they give the earthquake.
    [[nodiscard]] bool are_given() const { return m_magnitude || m_epicentre || m_file; }
    void check() const;
    [[nodiscard]] Shaking read(const ShakenMap& map) const;

private:
    [[nodiscard]] quake::Rupture rupture() const;
    /// Throws Error if a building is too far away for the equation.
    [[nodiscard]] std::vector<double> distances(const quake::Rupture& rupture, const ShakenMap& map) const;

    Tool& m_tool;
    const std::optional<double>& m_magnitude;
    const std::optional<Point>& m_epicentre;
    const std::optional<std::string>& m_file;
    const std::optional<quake::Mechanism>& m_mechanism;
    const double& m_vs30;
};

}  // namespace scenario::cli
