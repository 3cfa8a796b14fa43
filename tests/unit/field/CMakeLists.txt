scenario_unit_test(field scenario::formats_field Boost::headers)
