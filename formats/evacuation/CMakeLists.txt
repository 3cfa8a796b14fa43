scenario_library(formats_evacuation PUBLIC scenario::evacuation scenario::formats_text)
