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
    const int& m_default_floors;
    const std::optional<Material>& m_default_material;
    const std::optional<double>& m_default_width;
    const std::optional<std::string>& m_skipped_classes;
};

}  // namespace scenario::mapconv
