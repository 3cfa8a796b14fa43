# Debian ships OpenCV's CMake files only with the whole of OpenCV, and two of its modules are enough.
find_path(OPENCV_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_library(OPENCV_CORE_LIBRARY opencv_core REQUIRED)
find_library(OPENCV_IMGPROC_LIBRARY opencv_imgproc REQUIRED)
scenario_library(recognition PUBLIC scenario::layout PRIVATE ${OPENCV_IMGPROC_LIBRARY} ${OPENCV_CORE_LIBRARY})
target_include_directories(scenario_recognition SYSTEM PRIVATE ${OPENCV_INCLUDE_DIR})
