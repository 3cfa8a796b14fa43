# Each folder of C++ is one target, made from all of its .cpp files by one of these functions.

function(scenario_folder_sources variable)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# scenario_precompiled(NAME HEADER OPTION target...) makes a header that the targets compiled with OPTION can reuse.
function(scenario_precompiled name header option)
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
    target_compile_options(${name} PRIVATE ${option})
    target_include_directories(${name} PRIVATE
        ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/libscenario/include ${PROJECT_SOURCE_DIR}/formats/include)
    target_link_libraries(${name} PRIVATE fmt::fmt ${ARGN})
    target_precompile_headers(${name} PRIVATE ${header})
endfunction()

function(scenario_compile target)
    if(SCENARIO_SANITIZE AND target MATCHES "^scenario_(crowd|journey|assignment)$")
        # The sanitize preset does not optimise, which halves its build, but these would then take minutes to test.
        target_compile_options(${target} PRIVATE -Og)
    else()
        target_precompile_headers(${target} REUSE_FROM scenario_common)
    endif()
endfunction()

# The first python3 on PATH is often a private one that cannot see the system's packages, so this finds the first that
# can import `modules`.
function(scenario_find_python variable modules)
    find_program(${variable} python3 VALIDATOR scenario_can_import REQUIRED)
endfunction()
function(scenario_can_import result python)
    execute_process(COMMAND ${python} -c "import ${modules}" RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
    if(failed)
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()

# Adds every folder below this one that has a CMakeLists.txt.
function(scenario_add_folders)
    file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        add_subdirectory(${folder})
    endforeach()
endfunction()

# scenario_library(NAME [PUBLIC target...] [PRIVATE target...]) makes scenario::NAME.
function(scenario_library name)
    cmake_parse_arguments(PARSE_ARGV 1 link "" "" "PUBLIC;PRIVATE")
    scenario_folder_sources(sources)
    add_library(scenario_${name} STATIC ${sources})
    add_library(scenario::${name} ALIAS scenario_${name})
    set_target_properties(scenario_${name} PROPERTIES EXPORT_NAME ${name})
    target_compile_features(scenario_${name} PUBLIC cxx_std_20)
    target_include_directories(scenario_${name} PUBLIC
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/libscenario/include>
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/formats/include>)
    target_link_libraries(scenario_${name} PUBLIC ${link_PUBLIC} PRIVATE ${link_PRIVATE} fmt::fmt)
    scenario_compile(scenario_${name})
endfunction()

# scenario_tool(NAME target...) makes bin/NAME.
function(scenario_tool name)
    scenario_folder_sources(sources)
    add_executable(${name} ${sources})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    target_link_libraries(${name} PRIVATE scenario::cli fmt::fmt ${ARGN})
    scenario_compile(${name})
    install(TARGETS ${name})
    install(FILES ${PROJECT_SOURCE_DIR}/tools/completion.bash
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME ${name})
endfunction()

# scenario_unit_test(NAME target...) makes the GoogleTest program unit_NAME, and the CTest test unit.NAME.
function(scenario_unit_test name)
    scenario_folder_sources(sources)
    add_executable(unit_${name} ${sources})
    set_target_properties(unit_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    # Optimising GoogleTest's macros takes longer than running them.
    target_compile_options(unit_${name} PRIVATE -O0)
    target_precompile_headers(unit_${name} REUSE_FROM scenario_test_common)
    target_link_libraries(unit_${name} PRIVATE scenario_test_support ${ARGN})
    add_dependencies(unit_tests unit_${name})
    add_test(NAME unit.${name} COMMAND unit_${name} --gtest_brief=1)
    set_tests_properties(unit.${name} PROPERTIES
        LABELS unit
        ENVIRONMENT "SCENARIO_SOURCE=${PROJECT_SOURCE_DIR};SCENARIO_DATA=${SCENARIO_DATA};RC_PARAMS=seed=1")
endfunction()

# scenario_benchmark(NAME target...) makes bench/NAME from NAME.cpp, for a benchmark script to run.
function(scenario_benchmark name)
    add_executable(bench_${name} EXCLUDE_FROM_ALL ${name}.cpp)
    set_target_properties(bench_${name} PROPERTIES
        OUTPUT_NAME ${name}
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
    target_link_libraries(bench_${name} PRIVATE fmt::fmt ${ARGN})
    add_dependencies(benchmarks bench_${name})
endfunction()
