scenario_library(formats_study PUBLIC scenario::study scenario::formats_text PRIVATE scenario::formats_table)
