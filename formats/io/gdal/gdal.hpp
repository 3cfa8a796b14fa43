#pragma once

#include <scenario/diagnostic.hpp>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

// The one way in to GDAL. Include GDAL's own headers in .cpp files only.

class GDALDataset;
class GDALDriver;
class OGRSpatialReference;

namespace scenario {

/// While one of these lives on a thread, GDAL has its drivers, prints nothing, writes no side files and has no way to
/// the network. The last to go restores the settings of the program that we are part of. Each Dataset and MemoryFile
/// holds one; code that calls GDAL or transforms coordinates without either must hold its own.
class GdalScope {
public:
    GdalScope();
    GdalScope(const GdalScope& /*other*/) : GdalScope{} {}
    GdalScope& operator=(const GdalScope& /*other*/) = default;
    ~GdalScope();
};

/// An Error of `what` and then GDAL's last message on this thread.
[[nodiscard]] Error gdal_error(const Location& where, std::string_view what, std::string advice = {});

/// Throws gdal_error() if GDAL has reported a failure on this thread since CPLErrorReset(). Opening a dataset resets.
void check_gdal(const Location& where, std::string_view what);

struct CloseDataset {
    void operator()(GDALDataset* dataset) const;
    GdalScope scope;
};
using Dataset = std::unique_ptr<GDALDataset, CloseDataset>;

/// A user's path in the form to give GDAL: absolute, so that it is never taken for a URL or a connection string.
/// Throws Error for one of GDAL's virtual paths.
[[nodiscard]] std::string local_path(const std::filesystem::path& path);

enum class DatasetKind { raster, vector };

/// Opens a local_path() or a MemoryFile's path for reading, with one of `drivers` and no other.
/// Null if it cannot, and gdal_error() then says why.
[[nodiscard]] Dataset open_dataset(const std::string& path, DatasetKind kind, const std::vector<std::string>& drivers,
                                   const std::vector<std::string>& options = {});

/// Throws Error if GDAL has no driver of that name.
[[nodiscard]] GDALDriver& gdal_driver(const std::string& name);

/// Sets `crs` from text such as `EPSG:32630`, WKT or a PROJ string, never from a file or a URL, with x as east.
/// Throws Error if the text is none of these.
void set_crs(OGRSpatialReference& crs, const std::string& text);

[[nodiscard]] bool is_in_metres(const OGRSpatialReference& crs);
/// Throws Error unless the text names a system that a map can lie in: one projected in metres.
void require_metric_crs(const std::string& text);

/// A file in GDAL's memory, in a folder of its own. Both go with this object, so close its datasets first.
class MemoryFile {
public:
    /// For GDAL to write. Some drivers heed the extension of `name`.
    explicit MemoryFile(const std::string& name);
    /// For GDAL to read. `bytes` are not copied, and must outlive this.
    MemoryFile(const std::string& name, std::string_view bytes);
    ~MemoryFile();
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;

    /// Puts a copy of `bytes` beside it, under its name with another extension, such as `prj`.
    void add_beside(const char* extension, std::string_view bytes) const;

    [[nodiscard]] const std::string& folder() const { return m_folder; }
    [[nodiscard]] const std::string& path() const { return m_path; }
    [[nodiscard]] std::string_view bytes() const;

private:
    GdalScope m_scope;
    std::string m_folder;
    std::string m_path;
};

}  // namespace scenario
