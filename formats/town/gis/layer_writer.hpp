#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "formats/io/text/json.hpp"
#include "formats/town/gis/crs.hpp"
#include "formats/town/gis/source.hpp"

namespace scenario::gis {

struct Real {
    std::optional<double> value;
};

/// A value of a feature. The first feature's values define the layer's fields.
struct Cell {
    std::string name;
    std::variant<std::optional<std::int32_t>, std::string, Real> value;
};

using Cells = std::vector<Cell>;

/// Writes layers one after another into GDAL's memory.
class LayerWriter {
public:
    LayerWriter(const std::filesystem::path& path, const Format& format, const Export& map);
    void begin(const char* name, OGRwkbGeometryType type);
    /// `points` are in the map's metres.
    void add(const Cells& cells, std::vector<Point> points);
    /// Gives the names of the files.
    std::set<std::string> finish(Outputs& outputs, const std::filesystem::path& folder, const Json& notes);

private:
    static CPLStringList options(const std::vector<std::string>& words);
    void require(bool succeeded) const;
    void close();
    [[nodiscard]] std::unique_ptr<OGRGeometry> geometry_of(std::vector<Point> points) const;

    const Format& m_format;
    Location m_where;
    Point m_origin;
    std::optional<Crs> m_crs;
    std::optional<Projection> m_projection;
    MemoryFile m_memory;
    Dataset m_dataset;
    bool m_in_transaction{};
    OGRLayer* m_layer{};
    OGRwkbGeometryType m_type{};
    bool m_has_fields{};
};

}  // namespace scenario::gis
