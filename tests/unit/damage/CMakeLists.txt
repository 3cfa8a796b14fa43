scenario_unit_test(damage scenario::formats_quake)
