find_package(hwy CONFIG REQUIRED)
scenario_unit_test(crowd scenario::crowd hwy::hwy)
