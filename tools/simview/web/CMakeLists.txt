# The page is built in a copy under the build tree, so that the source tree gets no node_modules.
find_program(SCENARIO_NODE node REQUIRED)
find_program(SCENARIO_NPM npm REQUIRED)
set(web ${PROJECT_BINARY_DIR}/web)
file(MAKE_DIRECTORY ${web})

set(manifest .npmrc package.json package-lock.json)
set(settings .prettierignore .prettierrc.json build.js eslint.config.js tsconfig.json)
list(TRANSFORM manifest PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
list(TRANSFORM settings PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*)

# Only the tests and the linters need the development packages.
set(development --omit=dev)
if(BUILD_TESTING)
    set(development --include=dev)
endif()
add_custom_command(OUTPUT ${web}/installed
    COMMAND ${CMAKE_COMMAND} -E copy ${manifest} .
    COMMAND ${SCENARIO_NPM} ci --ignore-scripts ${development} --prefer-offline --loglevel=error
    COMMAND ${CMAKE_COMMAND} -E touch installed
    DEPENDS ${manifest}
    WORKING_DIRECTORY ${web}
    COMMENT "Installing the page's npm packages")

add_custom_command(OUTPUT ${web}/page_files.cpp
    COMMAND ${CMAKE_COMMAND} -E rm -rf src
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/src src
    COMMAND ${CMAKE_COMMAND} -E copy ${settings} .
    COMMAND ${SCENARIO_NODE} build.js page_files.cpp
    DEPENDS ${web}/installed ${settings} ${sources}
    WORKING_DIRECTORY ${web}
    COMMENT "Bundling the page")

add_library(simview_page STATIC ${web}/page_files.cpp)
target_include_directories(simview_page PRIVATE ${PROJECT_SOURCE_DIR})
set_target_properties(simview_page PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
