# The shipped fragility tables are compiled in, so that quakesim runs from anywhere.
foreach(name kobe hazus)
    set(table ${PROJECT_SOURCE_DIR}/examples/fragility/${name}.csv)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
    file(READ ${table} text)
    file(CONFIGURE OUTPUT ${name}_table.inc CONTENT "R\"table(@text@)table\"\n" @ONLY)
endforeach()
scenario_library(formats_quake PUBLIC scenario::quake scenario::formats_study
    PRIVATE scenario::formats_table scenario::formats_rescue scenario::formats_xml)
target_include_directories(scenario_formats_quake PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
add_subdirectory(raster)
