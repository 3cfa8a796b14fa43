scenario_benchmark(decode_picture scenario::formats_gdal scenario::formats_text)
