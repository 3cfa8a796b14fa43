# These run in Node and drive Chromium. They are checked and bundled beside the page, whose npm packages they use.
set(web ${PROJECT_BINARY_DIR}/web)
file(GLOB sources CONFIGURE_DEPENDS *.ts)

add_custom_command(OUTPUT ${web}/dist-browser/page.test.js ${web}/dist-browser/frame_time.js
    COMMAND ${CMAKE_COMMAND} -E rm -rf browser
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR} browser
    COMMAND node_modules/.bin/esbuild browser/page.test.ts browser/frame_time.ts
            --bundle --platform=node --format=esm --packages=external --outdir=dist-browser --log-level=warning
    DEPENDS ${sources} tsconfig.json
    WORKING_DIRECTORY ${web}
    COMMENT "Bundling the browser tests")
add_custom_target(browser_tests ALL DEPENDS ${web}/dist-browser/page.test.js)
add_dependencies(browser_tests simview_page)

add_test(NAME browser.page COMMAND ${SCENARIO_NODE} ${web}/dist-browser/page.test.js)
set_tests_properties(browser.page PROPERTIES
    ENVIRONMENT "SCENARIO_BUILD=${PROJECT_BINARY_DIR};SCENARIO_SOURCE=${PROJECT_SOURCE_DIR}" TIMEOUT 900)
find_program(SCENARIO_CHROMIUM chromium)
if(NOT SCENARIO_CHROMIUM AND NOT DEFINED ENV{CHROMIUM})
    set_tests_properties(browser.page PROPERTIES DISABLED ON)
endif()
