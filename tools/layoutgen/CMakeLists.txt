scenario_tool(layoutgen scenario::formats_layout scenario::formats_plan scenario::formats_gdal scenario::recognition
    scenario::town_options)
