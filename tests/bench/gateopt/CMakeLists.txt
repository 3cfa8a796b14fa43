scenario_benchmark(cbc_alone scenario::cbc scenario::formats_schedule)
