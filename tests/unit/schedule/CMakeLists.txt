scenario_unit_test(schedule scenario::formats_schedule)
