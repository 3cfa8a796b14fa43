find_library(ZSTD_LIBRARY zstd REQUIRED)
scenario_library(playback PUBLIC scenario::formats_frames PRIVATE Threads::Threads ${ZSTD_LIBRARY})
