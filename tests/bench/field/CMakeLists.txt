scenario_benchmark(field scenario::field scenario::formats_layout Boost::headers)
