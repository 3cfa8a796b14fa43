scenario_unit_test(core scenario::formats_text scenario::geometry)
