pkg_check_modules(proj REQUIRED IMPORTED_TARGET GLOBAL proj)
scenario_library(formats_evacuation PUBLIC scenario::evacuation scenario::formats_study
    PRIVATE scenario::formats_frames scenario::formats_page scenario::formats_table scenario::formats_rescue
    PkgConfig::proj)
add_subdirectory(hazard)
