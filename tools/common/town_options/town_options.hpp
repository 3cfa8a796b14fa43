#pragma once

#include <scenario/formats/rescue.hpp>

#include <optional>
#include <string>
#include <vector>

#include "libscenario/town/evacuation/shelters.hpp"
#include "libscenario/town/quake/damage.hpp"
#include "tools/common/cli/table_files.hpp"
#include "tools/common/cli/tool.hpp"

namespace scenario::cli {

struct TownInput {
    Town town;
    Scenario scenario;
    PlaceDetails details;
    damage::Damage damage;  ///< The table's first replication, and the blocked roads.
    std::vector<evacuation::Shelter> shelters;
};

/// Declares --map, --gisini, --damage, --shelters and --blocked: the town that layoutgen and crowdsim both read.
class TownOptions {
public:
    TownOptions(Tool& tool, const TableFiles& tables, const std::string& map_help);

    /// Those that mean nothing without --map.
    [[nodiscard]] static std::vector<std::string> names() { return {"gisini", "damage", "shelters", "blocked"}; }
    [[nodiscard]] bool has_map() const { return m_map.has_value(); }
    /// How many of the files are standard input.
    [[nodiscard]] int standard_inputs() const;
    /// `crs` is for a map that has none. Throws UsageError if the scenario is needed and not named.
    [[nodiscard]] TownInput read(Civilians civilians, const std::optional<std::string>& crs = {}) const;

private:
    [[nodiscard]] std::vector<PlaceId> blocked_roads(const std::string& typed, const TownIndex& index) const;

    Tool& m_tool;
    const TableFiles& m_tables;
    const std::optional<std::string>& m_map;
    const std::optional<std::string>& m_gisini;
    const std::optional<std::string>& m_damage;
    const std::optional<std::string>& m_shelters;
    const std::vector<std::string>& m_blocked;
};

}  // namespace scenario::cli
