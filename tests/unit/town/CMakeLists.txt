scenario_unit_test(town scenario::formats_mapdata scenario::formats_rescue
    scenario::formats_evacuation)
