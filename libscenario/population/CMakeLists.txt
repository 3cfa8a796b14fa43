scenario_library(population PUBLIC scenario::town PRIVATE Boost::headers)
