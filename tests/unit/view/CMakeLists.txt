scenario_unit_test(view scenario::playback)
