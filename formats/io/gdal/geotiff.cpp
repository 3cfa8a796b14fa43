#include "formats/io/gdal/geotiff.hpp"

#include <gdal_priv.h>
#include <ogr_spatialref.h>

#include <algorithm>
#include <limits>

#include "formats/io/gdal/gdal.hpp"

namespace scenario {
namespace {

Dataset create_geotiff(const std::string& path, const Raster& raster) {
    CPLStringList options;
    for (const char* option :
         {"COMPRESS=DEFLATE", "PREDICTOR=3", "ZLEVEL=1", "TILED=YES", "INTERLEAVE=BAND", "BIGTIFF=IF_SAFER"}) {
        options.AddString(option);
    }
    Dataset dataset{gdal_driver("GTiff").Create(path.c_str(), raster.width, raster.height,
                                                static_cast<int>(raster.band_names.size()), GDT_Float32,
                                                options.List())};
    if (!dataset) {
        throw gdal_error({}, "cannot make the GeoTIFF");
    }
    if (auto transform = raster.geotransform) {
        dataset->SetGeoTransform(transform->data());
    }
    if (!raster.crs.empty()) {
        OGRSpatialReference crs;
        set_crs(crs, raster.crs);
        dataset->SetSpatialRef(&crs);
    }
    for (int band = 0; band < dataset->GetRasterCount(); ++band) {
        dataset->GetRasterBand(band + 1)->SetDescription(raster.band_names[band].c_str());
        dataset->GetRasterBand(band + 1)->SetNoDataValue(std::numeric_limits<double>::quiet_NaN());
    }
    return dataset;
}

}  // namespace

void write_geotiff(std::ostream& out, const Raster& raster, const BandFiller& fill) {
    const MemoryFile file{"raster.tif"};
    Dataset dataset = create_geotiff(file.path(), raster);
    std::vector<float> cells(static_cast<std::size_t>(raster.width) * raster.height);
    for (int index = 0; index < dataset->GetRasterCount(); ++index) {
        std::ranges::fill(cells, std::numeric_limits<float>::quiet_NaN());
        fill(index, cells);
        GDALRasterBand& band = *dataset->GetRasterBand(index + 1);
        if (band.RasterIO(GF_Write, 0, 0, raster.width, raster.height, cells.data(), raster.width, raster.height,
                          GDT_Float32, 0, 0, nullptr) != CE_None ||
            band.FlushCache() != CE_None) {
            throw gdal_error({}, "cannot write the GeoTIFF");
        }
    }
    CPLErrorReset();
    dataset.reset();
    check_gdal({}, "cannot write the GeoTIFF");
    out << file.bytes();
}

}  // namespace scenario
