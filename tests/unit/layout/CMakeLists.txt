scenario_unit_test(layout scenario::formats_layout scenario::formats_gdal scenario::recognition)
