scenario_library(study PUBLIC scenario::core PRIVATE $<BUILD_INTERFACE:Boost::headers>)
