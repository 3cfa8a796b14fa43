scenario_unit_test(conversion scenario::conversion)
