scenario_library(core PRIVATE TBB::tbb Threads::Threads)
