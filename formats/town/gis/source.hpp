#pragma once

#include <scenario/formats/source.hpp>

#include <ogrsf_frmts.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "formats/io/gdal/gdal.hpp"
#include "formats/town/gis/gis.hpp"

namespace scenario::gis {

/// The layers of a vector file, of standard input, or of all the vector files in a folder or an archive.
class VectorSource {
public:
    explicit VectorSource(const std::string& path);

    [[nodiscard]] const Location& where() const { return m_where; }
    [[nodiscard]] const std::vector<OGRLayer*>& layers() const { return m_layers; }
    /// In any letter case. Null if there is none.
    [[nodiscard]] OGRLayer* layer(const std::string& name) const;
    /// OpenStreetMap has no layers, and is for osm::read_features().
    [[nodiscard]] bool is_osm() const { return m_is_osm; }
    [[nodiscard]] const Source& osm_file() const { return m_files.front(); }
    /// What write_map() kept beside the layers. Its bytes are empty if there is nothing.
    [[nodiscard]] const Source& notes() const { return m_notes; }

    /// Visits every feature of a layer, and throws Error if the file is damaged.
    void read(OGRLayer& layer, const std::function<void(const OGRFeature&)>& visit) const;

private:
    void open_folder(const std::filesystem::path& folder);
    void open_files_in_memory();
    void open_file(const std::filesystem::path& path, const Location& where);
    /// Reads a file if it is CityGML, and tells whether it was. Throws Error for one that GDAL must not be given.
    bool read_as_city(const Source& file);
    void open(const std::string& gdal_path, const Location& where);

    Location m_where;
    std::vector<Source> m_files;  ///< Those that are read into memory.
    bool m_is_osm{};
    std::unique_ptr<MemoryFile> m_memory;
    std::vector<Dataset> m_datasets;
    Dataset m_city;
    std::vector<OGRLayer*> m_layers;
    Source m_notes;
};

/// The metadata item, or the file in a folder of layers, that holds what the layers cannot.
inline constexpr const char* notes_item = "SCENARIO_TOOLS_MAP";
inline constexpr const char* notes_file = "mapconv.json";

[[nodiscard]] std::vector<Point> points_of(const OGRSimpleCurve& curve);

/// Whether the source has the layers and fields that write_map() gives a legacy map.
[[nodiscard]] bool is_exported_map(const VectorSource& source);
[[nodiscard]] ReadMap read_exported_map(const VectorSource& source, const ReadOptions& options);

}  // namespace scenario::gis
