#include "formats/town/gis/source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "formats/io/text/archive.hpp"
#include "formats/io/text/input.hpp"
#include "formats/io/text/paths.hpp"
#include "formats/io/xml/xml.hpp"
#include "formats/town/gis/city_gml.hpp"
#include "formats/town/gis/osm/osm.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario::gis {
namespace {

namespace fs = std::filesystem;

/// None of these follows a reference to another source.
const std::vector<std::string> readers{"GPKG", "ESRI Shapefile", "GeoJSON",    "GeoJSONSeq", "FlatGeobuf", "GML",
                                       "KML",  "MapInfo File",   "OpenFileGDB"};

constexpr std::string_view layer_extensions = ".shp .geojson .geojsonl .geojsons .geojsonseq .fgb .gpkg .tab .mif";
constexpr std::string_view xml_extensions = ".gml .citygml .kml";

bool starts_like_xml(std::string_view head) {
    // Past a byte-order mark, and the zero bytes of UTF-16.
    const std::size_t first = head.find_first_not_of(std::string_view{" \t\r\n\xEF\xBB\xBF\xFE\xFF\0", 10});
    return first != std::string_view::npos && head[first] == '<';
}

std::string head_of(const fs::path& path) {
    InputFile file{path.string()};
    std::string head(4096, '\0');
    head.resize(file.read(head));
    if (head.empty()) {
        throw file.empty_error();
    }
    return head;
}

/// Those among the files of a folder that hold layers. A publisher often adds the same layer again as GML or KML.
std::set<fs::path> layer_files(const std::vector<fs::path>& files) {
    std::set<fs::path> found;
    std::set<fs::path> stems;
    for (const std::string_view extensions : {layer_extensions, xml_extensions}) {
        for (const fs::path& file : files) {
            if (is_among(lower_case(file.extension().string()), extensions) &&
                (stems.insert(file.parent_path() / file.stem()).second || extensions == layer_extensions)) {
                found.insert(file);
            }
        }
    }
    return found;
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
    if (path != "-" && is_folder(path)) {
        open_folder(path);
        return;
    }
    const std::string head = path != "-" && is_file(path) ? head_of(path) : "";
    const auto encoding = osm::encoding_of(head);
    if (!head.empty() && !encoding && !is_packed(head)) {
        open_file(path, m_where);
        return;
    }
    m_files.push_back(read_source(path, std::size_t{encoding == osm::Encoding::pbf ? 4U : 1U} << 30U));
    m_where.file = m_files.front().name;
    if (is_packed(m_files.front().bytes)) {
        m_files = unpack(m_files.front(), "take a smaller area, or use .osm.pbf or GeoPackage");
        std::erase_if(m_files, [](const Source& file) { return is_hidden(file.name); });
    }
    open_files_in_memory();
}

void VectorSource::open_folder(const fs::path& folder) {
    if (is_present(folder / "gdb")) {
        open(local_path(folder), m_where);
    }
    std::vector<fs::path> files = folder_entries(folder, Subfolders::skip);
    std::erase_if(files, [](const fs::path& file) { return is_hidden(file.string()); });
    for (const fs::path& file : layer_files(files)) {
        open_file(file, {file.string()});
    }
    if (m_layers.empty()) {
        throw Error{m_where, "this folder holds neither a map nor GIS files",
                    "a map has node.bin, road.bin and building.bin, or map.gml"};
    }
    if (is_present(folder / notes_file)) {
        m_notes = read_source(folder / notes_file);
    }
}

void VectorSource::open_files_in_memory() {
    const auto is_osm_file = [](const Source& file) { return osm::encoding_of(file.bytes).has_value(); };
    if (std::ranges::count_if(m_files, is_osm_file) == 1) {
        std::ranges::partition(m_files, is_osm_file);
        m_files.front().name = m_where.file;
        m_is_osm = true;
        return;
    }
    std::ranges::stable_sort(m_files, {}, &Source::name);
    m_memory = std::make_unique<MemoryFile>("input");
    std::vector<fs::path> names(m_files.size());
    std::ranges::transform(m_files, names.begin(), &Source::name);
    const std::set<fs::path> with_layers = layer_files(names);
    // A name from an archive may lead anywhere, so each of its folders gets a number.
    std::map<fs::path, std::size_t> folders;
    std::vector<std::pair<std::string, Location>> to_open;
    for (Source& file : m_files) {
        const bool is_alone = m_files.size() == 1;
        const fs::path name = !is_alone ? file.name : (file.bytes.starts_with("SQLite") ? "input.gpkg" : "input");
        const std::size_t number = folders.try_emplace(name.parent_path(), folders.size()).first->second;
        const std::string folder =
            fmt::format("{}/{}{}", m_memory->folder(), number, name.parent_path().extension().string());
        const std::string path = folder + "/" + name.filename().string();
        VSIMkdir(folder.c_str(), 0700);
        VSIFCloseL(
            VSIFileFromMemBuffer(path.c_str(), reinterpret_cast<GByte*>(file.bytes.data()), file.bytes.size(), FALSE));
        file.name = is_alone ? m_where.file : m_where.file + "/" + printable(file.name);
        if ((is_alone || with_layers.contains(name) || name.filename() == "gdb") && !read_as_city(file)) {
            to_open.emplace_back(name.filename() == "gdb" ? folder : path, Location{file.name});
        } else if (name.filename() == notes_file) {
            m_notes = file;
        }
    }
    for (const auto& [path, where] : to_open) {
        open(path, where);
    }
    if (m_layers.empty() && m_files.size() != 1) {
        throw Error{m_where, "this archive holds no GIS file, or several of OpenStreetMap",
                    "unpack it, and name one file"};
    }
}

void VectorSource::open_file(const fs::path& path, const Location& where) {
    const std::string head = head_of(path);
    if (!read_as_city(starts_like_xml(head) ? read_source(path) : Source{where.file, head})) {
        open(local_path(path), where);
    }
}

bool VectorSource::read_as_city(const Source& file) {
    if (file.bytes.starts_with("PAR1")) {
        throw Error{Location{file.name}, "this is a Parquet file, which is not read",
                    "download Overture's data with -f geojson, or convert the file with DuckDB or ogr2ogr"};
    }
    if (!starts_like_xml(file.bytes)) {
        return false;
    }
    if (!is_city_gml(file.bytes)) {
        // GDAL's own parsers take entities and any depth.
        read_xml(file, {}, {.open = [](const XmlTag&) {}});
        return false;
    }
    const bool is_first = !m_city;
    add_city_gml(file, m_city);
    if (is_first && m_city) {
        m_layers.push_back(m_city->GetLayer(0));
    }
    return true;
}

void VectorSource::open(const std::string& gdal_path, const Location& where) {
    // The GML driver would write a side file.
    Dataset dataset = open_dataset(gdal_path, DatasetKind::vector, readers, {"@WRITE_GFS=NO", "@DOWNLOAD_SCHEMA=NO"});
    if (!dataset) {
        throw gdal_error(
            where, "this is not a GIS file that can be read",
            "give OpenStreetMap, GeoPackage, Shapefile, GeoJSON, FlatGeobuf, GML, KML, MapInfo, CityGML or a File "
            "Geodatabase; ogr2ogr converts other formats");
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

void VectorSource::read(OGRLayer& layer, const std::function<void(const OGRFeature&)>& visit) const {
    std::string failure;
    const CPLErrorHandlerPusher handler{note_failure, &failure};
    for (const auto& feature : layer) {
        visit(*feature);
    }
    if (!failure.empty()) {
        throw Error{m_where, "this file is damaged: " + printable(trim(failure).substr(0, 300)),
                    "download or export it again"};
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
