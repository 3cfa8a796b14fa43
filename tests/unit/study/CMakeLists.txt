scenario_unit_test(study scenario::study)
