scenario_unit_test(quake scenario::formats_quake)
