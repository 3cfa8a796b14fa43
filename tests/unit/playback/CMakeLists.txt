scenario_unit_test(playback scenario::playback)
