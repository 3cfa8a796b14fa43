#pragma once

#include <scenario/formats/source.hpp>

#include <ogrsf_frmts.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "formats/gdal/gdal.hpp"
#include "formats/gis/gis.hpp"

namespace scenario::gis {

using FeatureVisitor = std::function<void(OGRLayer&, const OGRFeature&)>;

/// The layers of a vector file, of standard input, or of all the vector files in a folder.
class VectorSource {
public:
    explicit VectorSource(const std::string& path);

    [[nodiscard]] const Location& where() const { return m_where; }
    [[nodiscard]] const std::vector<OGRLayer*>& layers() const { return m_layers; }
    /// In any letter case. Null if there is none.
    [[nodiscard]] OGRLayer* layer(const std::string& name) const;
    [[nodiscard]] bool is_osm() const;
    /// What write_gis() kept beside the layers. Its bytes are empty if there is nothing.
    [[nodiscard]] const Source& notes() const { return m_notes; }

    /// Visits every feature of some layers, and throws Error if the file is damaged. OpenStreetMap can be read once.
    void read(const std::vector<OGRLayer*>& layers, const FeatureVisitor& visit) const;

private:
    void open(const std::string& gdal_path, const Location& where);

    Location m_where;
    Source m_piped;
    std::unique_ptr<MemoryFile> m_memory;
    std::vector<Dataset> m_datasets;
    std::vector<OGRLayer*> m_layers;
    Source m_notes;
};

/// The metadata item, or the file in a folder of layers, that holds what the layers cannot.
inline constexpr const char* notes_item = "SCENARIO_TOOLS_MAP";
inline constexpr const char* notes_file = "mapconv.json";

[[nodiscard]] std::vector<Point> points_of(const OGRSimpleCurve& curve);

/// Whether the source has the layers and fields that write_gis() gives a legacy map.
[[nodiscard]] bool is_exported_map(const VectorSource& source);
[[nodiscard]] MapFolder read_exported_map(const VectorSource& source, const GisOptions& options);

}  // namespace scenario::gis
