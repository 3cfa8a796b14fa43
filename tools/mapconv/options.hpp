#pragma once

#include <optional>
#include <string>
#include <variant>

#include "formats/town/gis/gis.hpp"
#include "tools/common/cli/tool.hpp"

namespace scenario::mapconv {

/// What --to names.
using Target = std::variant<MapKind, const gis::Format*>;

[[nodiscard]] cli::Parser<Target> target();

/// Declares the options that say how to read a GIS file.
class SourceOptions {
public:
    explicit SourceOptions(cli::Tool& tool);

    [[nodiscard]] gis::ReadOptions values(const std::optional<std::string>& crs) const;
    [[nodiscard]] const std::optional<std::string>& roads_file() const { return m_roads_file; }
    /// Throws UsageError if any was typed.
    void refuse_for_map() const;

private:
    cli::Tool& m_tool;
    const std::optional<Box>& m_bbox;
    const std::optional<std::string>& m_roads_file;
    const std::optional<std::string>& m_buildings_layer;
    const std::optional<std::string>& m_roads_layer;
    const std::optional<std::string>& m_floors_field;
    const std::optional<std::string>& m_material_field;
    const std::optional<std::string>& m_width_field;
    const std::optional<std::string>& m_use_field;
    const std::optional<int>& m_default_floors;
    const std::optional<Material>& m_default_material;
    const std::optional<double>& m_default_width;
    const std::optional<std::string>& m_skipped_classes;
};

/// Declares --population and --districts, with their fields.
class CensusOptions {
public:
    explicit CensusOptions(cli::Tool& tool);

    /// Throws UsageError for a field without its file.
    void check() const;
    [[nodiscard]] bool any() const { return m_population || m_districts; }
    /// Sets the residents and the districts of the town's details.
    void add_to(Town& town, const std::shared_ptr<TableSettings>& tables) const;

private:
    cli::Tool& m_tool;
    const std::optional<std::string>& m_population;
    const std::optional<std::string>& m_population_field;
    const std::optional<std::string>& m_districts;
    const std::optional<std::string>& m_district_field;
};

}  // namespace scenario::mapconv
