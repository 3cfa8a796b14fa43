scenario_library(formats_page WITHIN formats_study PUBLIC scenario::geometry scenario::formats_text)
