scenario_library(formats_workbook PUBLIC scenario::formats_text PRIVATE scenario::formats_gdal)
