find_package(EXPAT REQUIRED)
scenario_library(formats_xml PUBLIC scenario::formats_text PRIVATE EXPAT::EXPAT)
