add_subdirectory(targets)

# ./run configures a build with this flag.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=fuzzer-no-link")
    add_executable(fuzz main.cpp)
    target_link_libraries(fuzz PRIVATE fuzz_targets)
    target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
    # These are linked, but hold no parser, and instrumenting them would double the time to build.
    foreach(module crowd formats_field_maps formats_gdal)
        target_compile_options(scenario_${module} PRIVATE -fno-sanitize=all -O0)
        set_target_properties(scenario_${module} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
    endforeach()
endif()
