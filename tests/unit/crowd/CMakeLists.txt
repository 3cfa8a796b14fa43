find_package(hwy CONFIG REQUIRED)
scenario_unit_test(crowd scenario::journey hwy::hwy)
