#include "formats/io/gdal/gdal.hpp"

#include <cpl_http.h>
#include <cpl_vsi.h>
#include <fmt/core.h>
#include <gdal_priv.h>
#include <ogr_spatialref.h>

#include <array>
#include <atomic>
#include <mutex>
#include <utility>

#include "formats/io/text/input.hpp"
#include "libscenario/base/core/words.hpp"

namespace scenario {
namespace {

CPLHTTPResult* refuse_fetch(const char* /*url*/, CSLConstList /*options*/, GDALProgressFunc /*progress*/,
                            void* /*progress_data*/, CPLHTTPFetchWriteFunc /*write*/, void* /*write_data*/,
                            void* /*data*/) {
    auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
    result->nStatus = 1;
    result->pszErrBuf = CPLStrdup("scenario-tools does not use the network");
    return result;
}

CPLStringList string_list(const std::vector<std::string>& words) {
    CPLStringList list;
    for (const auto& word : words) {
        list.AddString(word.c_str());
    }
    return list;
}

constexpr std::array<std::pair<const char*, const char*>, 7> our_settings{{
    {"GDAL_DRIVER_PATH", "disable"},
    {"GDAL_PYTHON_DRIVER_PATH", "disable"},
    {"GDAL_PAM_ENABLED", "NO"},
    {"GDAL_ERROR_ON_LIBJPEG_WARNING", "TRUE"},
    // Flushing the other kind of cache visits every row of a picture, read or not.
    {"GDAL_BAND_BLOCK_CACHE", "HASHSET"},
    {"GML_DOWNLOAD_WFS_SCHEMA", "NO"},
    // /vsicurl/ and its kin do not pass through the fetch callback.
    {"CPL_VSIL_CURL_ALLOWED_FILENAME", "none"},
}};

thread_local int scopes_on_thread;
thread_local char** host_settings;

/// PROJ has one switch for the whole process, so it is off while any thread has a scope.
void count_scoped_threads(int change) {
    static std::mutex mutex;
    static int threads;
    static bool host_uses_network;
    const std::scoped_lock lock{mutex};
    host_uses_network = threads == 0 ? OSRGetPROJEnableNetwork() != 0 : host_uses_network;
    threads += change;
    if (host_uses_network) {
        OSRSetPROJEnableNetwork(threads == 0 ? TRUE : FALSE);
    }
}

}  // namespace

GdalScope::GdalScope() {
    if (scopes_on_thread++ > 0) {
        return;
    }
    host_settings = CPLGetThreadLocalConfigOptions();
    for (const auto& [key, value] : our_settings) {
        CPLSetThreadLocalConfigOption(key, value);
    }
    CPLPushErrorHandler(CPLQuietErrorHandler);
    CPLHTTPPushFetchCallback(refuse_fetch, nullptr);
    count_scoped_threads(1);
    static std::once_flag registered;
    std::call_once(registered, GDALAllRegister);
}

GdalScope::~GdalScope() {
    if (--scopes_on_thread > 0) {
        return;
    }
    count_scoped_threads(-1);
    CPLHTTPPopFetchCallback();
    CPLPopErrorHandler();
    CPLSetThreadLocalConfigOptions(host_settings);
    CSLDestroy(host_settings);
}

Error gdal_error(const Location& where, std::string_view what, std::string advice) {
    const std::string reason = printable(trim(CPLGetLastErrorMsg()).substr(0, 300));
    return {where, reason.empty() ? std::string{what} : fmt::format("{}: {}", what, reason), std::move(advice)};
}

void check_gdal(const Location& where, std::string_view what) {
    if (CPLGetLastErrorType() >= CE_Failure) {
        throw gdal_error(where, what);
    }
}

void CloseDataset::operator()(GDALDataset* dataset) const {
    GDALClose(dataset);
}

std::string local_path(const std::filesystem::path& path) {
    std::error_code ignored;
    std::string absolute = std::filesystem::absolute(path, ignored).string();
    if (absolute.starts_with("/vsi")) {
        throw Error{Location{path.string()}, "this is one of GDAL's virtual paths", "name a file on this computer"};
    }
    note_input(path);
    return absolute;
}

Dataset open_dataset(const std::string& path, DatasetKind kind, const std::vector<std::string>& drivers,
                     const std::vector<std::string>& options) {
    const GdalScope scope;
    CPLErrorReset();
    if (drivers.empty()) {
        return nullptr;  // To GDAL, an empty list allows every driver.
    }
    const unsigned flags = (kind == DatasetKind::raster ? GDAL_OF_RASTER : GDAL_OF_VECTOR) | GDAL_OF_READONLY;
    return Dataset{GDALDataset::Open(path.c_str(), flags, string_list(drivers).List(), string_list(options).List())};
}

GDALDriver& gdal_driver(const std::string& name) {
    const GdalScope scope;
    GDALDriver* driver = GetGDALDriverManager()->GetDriverByName(name.c_str());
    if (driver == nullptr) {
        throw Error{fmt::format("GDAL has no driver called {}", in_quotes(name))};
    }
    return *driver;
}

bool is_in_metres(const OGRSpatialReference& crs) {
    return crs.IsProjected() != 0 && crs.GetLinearUnits() == 1;
}

void require_metric_crs(const std::string& text) {
    const GdalScope scope;
    OGRSpatialReference crs;
    set_crs(crs, text);
    if (!is_in_metres(crs)) {
        throw Error{"a map cannot lie in " + in_quotes(text) + ", which is not projected in metres",
                    "name a national grid or a UTM zone, such as EPSG:30165 or EPSG:32635"};
    }
}

void set_crs(OGRSpatialReference& crs, const std::string& text) {
    const GdalScope scope;
    if (crs.SetFromUserInput(text.c_str(), OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get()) != OGRERR_NONE) {
        throw Error{fmt::format("{} is not a known coordinate reference system", in_quotes(text)),
                    "give a code such as EPSG:32630, WKT or a PROJ string"};
    }
    crs.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
}

MemoryFile::MemoryFile(const std::string& name) {
    static std::atomic<unsigned> made;
    m_folder = fmt::format("/vsimem/scenario{}", made++);
    m_path = m_folder + "/" + name;
    VSIMkdir(m_folder.c_str(), 0700);
}

MemoryFile::MemoryFile(const std::string& name, std::string_view bytes) : MemoryFile{name} {
    auto* data = reinterpret_cast<GByte*>(const_cast<char*>(bytes.data()));
    VSIFCloseL(VSIFileFromMemBuffer(m_path.c_str(), data, bytes.size(), FALSE));
}

MemoryFile::~MemoryFile() {
    VSIRmdirRecursive(m_folder.c_str());
}

void MemoryFile::add_beside(const char* extension, std::string_view bytes) const {
    VSILFILE* file = VSIFOpenL(std::filesystem::path{m_path}.replace_extension(extension).c_str(), "wb");
    VSIFWriteL(bytes.data(), 1, bytes.size(), file);
    VSIFCloseL(file);
}

std::string_view MemoryFile::bytes() const {
    vsi_l_offset size{};
    const GByte* data = VSIGetMemFileBuffer(m_path.c_str(), &size, FALSE);
    return {reinterpret_cast<const char*>(data), static_cast<std::size_t>(size)};
}

}  // namespace scenario
