find_library(ZSTD_LIBRARY zstd REQUIRED)
find_library(ZLIB_LIBRARY z REQUIRED)
scenario_library(formats_field
    PUBLIC scenario::field scenario::formats_text
    PRIVATE scenario::formats_layout ${ZSTD_LIBRARY} ${ZLIB_LIBRARY})
add_subdirectory(maps)
