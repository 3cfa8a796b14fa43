scenario_tool(pathfield scenario::formats_field scenario::formats_field_maps scenario::formats_gdal scenario::formats_layout)
