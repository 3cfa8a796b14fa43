find_package(hwy CONFIG REQUIRED)
scenario_library(crowd PUBLIC scenario::field PRIVATE hwy::hwy)
# Highway compiles this file once for each instruction set, by including it in itself.
set_source_files_properties(kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
