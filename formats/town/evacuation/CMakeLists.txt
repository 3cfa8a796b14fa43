scenario_library(formats_evacuation PUBLIC scenario::evacuation scenario::formats_study
    PRIVATE scenario::formats_frames scenario::formats_page scenario::formats_table scenario::formats_rescue
    scenario::formats_points)
add_subdirectory(hazard)
