scenario_unit_test(fuzz fuzz_targets)
