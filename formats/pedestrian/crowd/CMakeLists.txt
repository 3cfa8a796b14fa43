scenario_library(formats_crowd PUBLIC scenario::journey scenario::formats_frames scenario::formats_gdal scenario::formats_study scenario::formats_table
    PRIVATE scenario::evacuation scenario::formats_page scenario::formats_field_maps)
