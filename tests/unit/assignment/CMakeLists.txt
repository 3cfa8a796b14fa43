scenario_unit_test(assignment scenario::assignment scenario::cbc)
