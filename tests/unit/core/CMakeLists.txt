scenario_unit_test(core scenario::formats_table scenario::geometry)
