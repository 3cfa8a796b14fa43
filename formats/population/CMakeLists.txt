scenario_library(formats_population PUBLIC scenario::population scenario::formats_text)
