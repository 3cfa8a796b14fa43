scenario_benchmark(box_tree scenario::conversion PkgConfig::geos)
