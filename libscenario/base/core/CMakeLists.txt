scenario_library(core PRIVATE TBB::tbb Threads::Threads)
# As an object of its own, it makes only the tools that use it load TBB.
set_source_files_properties(parallel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
