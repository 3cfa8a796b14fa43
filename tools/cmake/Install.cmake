# What cmake --install and CPack deliver, beside the tools and the manual, which their own folders add.

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/scenario)

# The modules behind the installed headers, and what those link. The rest serve the tools alone.
set(modules
    core study geometry town population quake layout field crowd journey evacuation schedule airport checkpoints assignment
    formats_text formats_xml formats_table formats_rescue formats_mapdata formats_layout formats_field formats_schedule
    formats_study formats_frames formats_page formats_quake formats_quake_raster formats_evacuation formats_checkpoints
    formats_points)
list(TRANSFORM modules PREPEND scenario_)
add_library(scenario_scenario INTERFACE)
add_library(scenario::scenario ALIAS scenario_scenario)
set_target_properties(scenario_scenario PROPERTIES EXPORT_NAME scenario)
target_link_libraries(scenario_scenario INTERFACE ${modules})

install(TARGETS scenario_scenario ${modules} scenario_formats_gdal
    EXPORT scenario
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT scenario NAMESPACE scenario:: FILE scenario-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(scenario-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES tools/cmake/scenario-config.cmake ${PROJECT_BINARY_DIR}/scenario-config-version.cmake
    DESTINATION ${package_folder})
install(DIRECTORY libscenario/include/ formats/include/ TYPE INCLUDE)

set(data_folder ${CMAKE_INSTALL_DATADIR}/scenario-tools)
install(DIRECTORY maps examples formats/schemas DESTINATION ${data_folder} USE_SOURCE_PERMISSIONS
    PATTERN out EXCLUDE PATTERN __pycache__ EXCLUDE)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY man TYPE DOC FILES_MATCHING PATTERN *.md PATTERN *.png PATTERN *.svg)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The scenario-tools developers")
set(CPACK_PACKAGE_DESCRIPTION "Unix tools that populate and evacuate RoboCupRescue maps, and that simulate
and improve airport gate assignments, on one crowd engine.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What a program that links the library needs.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "cmake, pkg-config, libarchive-dev, libexpat1-dev, libfmt-dev, libfreexl-dev, libgdal-dev, libgeos-dev, libhwy-dev, libproj-dev, libtbb-dev, libzstd-dev, zlib1g-dev")
include(CPack)
