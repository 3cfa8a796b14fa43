scenario_unit_test(airport scenario::formats_airport scenario::layout)
