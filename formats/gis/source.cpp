#include "formats/gis/source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "formats/text/input.hpp"
#include "formats/xml/xml.hpp"
#include "libscenario/core/words.hpp"

namespace scenario::gis {
namespace {

namespace fs = std::filesystem;

/// None of these follows a reference to another source.
const std::vector<std::string> readers{"OSM", "GPKG", "ESRI Shapefile", "GeoJSON",    "GeoJSONSeq", "FlatGeobuf",
                                       "GML", "KML",  "MapInfo File",   "OpenFileGDB"};

constexpr std::array<std::string_view, 6> layer_extensions{".shp", ".geojson", ".geojsonl", ".fgb", ".gpkg", ".tab"};

bool starts_like_xml(std::string_view head) {
    // Past a byte-order mark, and the zero bytes of UTF-16.
    const std::size_t first = head.find_first_not_of(std::string_view{" \t\r\n\xEF\xBB\xBF\xFE\xFF\0", 10});
    return first != std::string_view::npos && head[first] == '<';
}

/// GDAL's own parsers take entities and any depth.
void check_xml(const Source& source) {
    read_xml(source, {}, {.open = [](const XmlTag&) {}});
}

void check_file(const fs::path& path) {
    InputFile file{path.string()};
    std::array<char, 4096> head{};
    const std::size_t size = file.read(head);
    if (size == 0) {
        throw file.empty_error();
    }
    if (starts_like_xml({head.data(), size})) {
        check_xml(read_source(path.string()));
    }
}

std::vector<fs::path> vector_files_in(const fs::path& folder) {
    std::vector<fs::path> files;
    for (const auto& entry : fs::directory_iterator{folder}) {
        const std::string extension = lower_case(entry.path().extension().string());
        if (std::ranges::count(layer_extensions, extension) > 0) {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files);
    return files;
}

/// Keeps the first failure that GDAL reports, but for those that concern the geometry of a single feature.
void note_failure(CPLErr severity, CPLErrorNum /*number*/, const char* message) {
    auto& failure = *static_cast<std::string*>(CPLGetErrorHandlerUserData());
    if (severity >= CE_Failure && failure.empty() && std::string_view{message}.find("Exception") == std::string::npos) {
        failure = message;
    }
}

}  // namespace

VectorSource::VectorSource(const std::string& path) : m_where{path} {
    if (path != "-" && fs::is_directory(path)) {
        const bool is_geodatabase = fs::exists(fs::path{path} / "gdb");
        for (const fs::path& file : is_geodatabase ? std::vector<fs::path>{path} : vector_files_in(path)) {
            if (!is_geodatabase) {
                check_file(file);
            }
            open(local_path(file), {file.string()});
        }
        if (m_datasets.empty()) {
            throw Error{m_where, "this folder holds neither a map nor GIS files",
                        "a map has node.bin, road.bin and building.bin, or map.gml"};
        }
        if (fs::exists(fs::path{path} / notes_file)) {
            m_notes = read_source((fs::path{path} / notes_file).string());
        }
    } else if (path != "-" && fs::is_regular_file(path)) {
        check_file(path);
        open(local_path(path), m_where);
    } else {
        m_piped = read_source(path);
        m_where.file = m_piped.name;
        if (starts_like_xml(m_piped.bytes)) {
            check_xml(m_piped);
        }
        m_memory =
            std::make_unique<MemoryFile>(m_piped.bytes.starts_with("SQLite") ? "input.gpkg" : "input", m_piped.bytes);
        open(m_memory->path(), m_where);
    }
}

void VectorSource::open(const std::string& gdal_path, const Location& where) {
    // The OSM driver's own index wants sorted IDs, which editors do not save. The GML driver would write a side file.
    Dataset dataset = open_dataset(gdal_path, DatasetKind::vector, readers,
                                   {"@USE_CUSTOM_INDEXING=NO", "@WRITE_GFS=NO", "@DOWNLOAD_SCHEMA=NO"});
    if (!dataset) {
        throw gdal_error(where, "this is not a GIS file that can be read",
                         "give .osm, .osm.pbf, GeoPackage, Shapefile, GeoJSON, FlatGeobuf, GML, KML, MapInfo or a File "
                         "Geodatabase; unpack an archive first, and let ogr2ogr convert other formats");
    }
    for (OGRLayer* layer : dataset->GetLayers()) {
        m_layers.push_back(layer);
    }
    if (const char* notes = dataset->GetMetadataItem(notes_item)) {
        m_notes = {where.file, notes};
    }
    m_datasets.push_back(std::move(dataset));
}

OGRLayer* VectorSource::layer(const std::string& name) const {
    const auto found =
        std::ranges::find(m_layers, lower_case(name), [](OGRLayer* layer) { return lower_case(layer->GetName()); });
    return found != m_layers.end() ? *found : nullptr;
}

bool VectorSource::is_osm() const {
    return std::string_view{m_datasets.front()->GetDriverName()} == "OSM";
}

void VectorSource::read(const std::vector<OGRLayer*>& layers, const FeatureVisitor& visit) const {
    std::string failure;
    const CPLErrorHandlerPusher handler{note_failure, &failure};
    if (is_osm()) {
        // Its layers come interleaved, and those that nobody reads would pile up.
        GDALDataset& dataset = *m_datasets.front();
        dataset.ExecuteSQL("SET interest_layers = lines,multipolygons", nullptr, nullptr);
        OGRLayer* layer = nullptr;
        while (const OGRFeatureUniquePtr feature{dataset.GetNextFeature(&layer, nullptr, nullptr, nullptr)}) {
            if (std::ranges::count(layers, layer) > 0) {
                visit(*layer, *feature);
            }
        }
    } else {
        for (OGRLayer* layer : layers) {
            for (const auto& feature : *layer) {
                visit(*layer, *feature);
            }
        }
    }
    if (!failure.empty()) {
        throw Error{m_where, "this file is damaged: " + printable(trim(failure).substr(0, 300)),
                    "fetch or export it again"};
    }
}

std::vector<Point> points_of(const OGRSimpleCurve& curve) {
    std::vector<Point> points(curve.getNumPoints());
    for (int i = 0; i < curve.getNumPoints(); ++i) {
        points[i] = {curve.getX(i), curve.getY(i)};
    }
    return points;
}

}  // namespace scenario::gis
