scenario_unit_test(streets scenario::evacuation scenario::conversion)
