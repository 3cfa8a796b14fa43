# Compiler settings, and the dependencies that several folders share.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
# Installed tools find libraries that came from a private prefix, such as a conda environment.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
if(NOT CMAKE_CXX_FLAGS_SANITIZE)
    set(CMAKE_CXX_FLAGS_SANITIZE "-Og -g1 -D_GLIBCXX_ASSERTIONS")
endif()

# The library can go into a shared object, such as a Python module. The tools get the same flags, to share its
# precompiled header.
add_compile_options(-fPIC -fno-semantic-interposition)
# A fused multiply-add rounds differently, and would make results depend on the processor.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC 12 reports these falsely inside std::string and std::optional.
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
    # Collecting the compiler's garbage less often saves a twentieth of the build, for a third more memory.
    add_compile_options(--param=ggc-min-heapsize=524288)
else()
    # Clang reports one inside GCC 12's std::stable_sort.
    add_compile_options(-Wno-deprecated-declarations)
endif()
# Designated initialisers leave members out on purpose.
add_compile_options(-Wno-missing-field-initializers)
if(SCENARIO_WERROR)
    add_compile_options(-Werror)
endif()
if(SCENARIO_SANITIZE)
    add_compile_options(-fsanitize=${SCENARIO_SANITIZE} -fno-sanitize-recover=all)
    add_link_options(-fsanitize=${SCENARIO_SANITIZE})
    if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
        add_compile_options(-fsanitize-ignorelist=${CMAKE_CURRENT_LIST_DIR}/unsanitized.txt
            -fsanitize-address-outline-instrumentation)
    endif()
endif()
if(LINUX)
    # A tool loads only the shared libraries that it calls: loading GDAL alone takes 50 ms.
    add_link_options(LINKER:--as-needed)
endif()

find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
if(fmt_VERSION VERSION_GREATER_EQUAL 12)
    # Keeps fmt::format in fmt/core.h, which in older releases is much the lighter header.
    add_compile_definitions(FMT_DEPRECATED_HEAVY_CORE)
endif()
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(gdal REQUIRED IMPORTED_TARGET gdal)
