# The package scenario_tools, which ./bootstrap python builds into build/python, and pip into a wheel.
if(NOT SCENARIO_PYTHON_PACKAGE)
    return()
endif()

if(NOT SKBUILD)
    scenario_find_python(Python_EXECUTABLE numpy)
endif()
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)
find_package(Boost CONFIG REQUIRED COMPONENTS context)

set(package ${PROJECT_BINARY_DIR}/python/scenario_tools)
scenario_folder_sources(sources)
Python_add_library(scenario_python MODULE WITH_SOABI ${sources})
set_target_properties(scenario_python PROPERTIES
    OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package} CXX_VISIBILITY_PRESET hidden)
target_link_libraries(scenario_python PRIVATE
    scenario::gatesim_inputs scenario::formats_layout Boost::context fmt::fmt pybind11::headers)
# Other modules in the process must not see, or replace, the library's symbols.
target_link_options(scenario_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

# The package runs these as programs, so that GDAL and its settings stay out of the user's process.
set(tools evacsim gisini-gen layoutgen mapconv pathfield quakesim)
add_dependencies(scenario_python ${tools})
if(SKBUILD)
    install(TARGETS scenario_python DESTINATION scenario_tools COMPONENT python)
    # Some of the tools' folders come after this one.
    cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${PROJECT_SOURCE_DIR}]]
        CALL install TARGETS ${tools} DESTINATION scenario_tools/bin COMPONENT python)")
else()
    file(MAKE_DIRECTORY ${package})
    file(GLOB files CONFIGURE_DEPENDS scenario_tools/*.py* scenario_tools/py.typed)
    foreach(file IN LISTS files ITEMS ${PROJECT_BINARY_DIR}/bin)
        cmake_path(GET file FILENAME name)
        file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
    endforeach()
endif()
