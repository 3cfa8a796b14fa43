scenario_library(population PUBLIC scenario::town PRIVATE $<BUILD_INTERFACE:Boost::headers>)
