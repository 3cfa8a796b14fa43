# Builds and tests scenario-tools without root:
#
#     conda env create -f environment.yml && conda activate scenario-tools && ./bootstrap test
name: scenario-tools
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - make
  - pkg-config
  - nodejs
  - coin-or-cbc
  - expat
  - fmt
  - freexl
  - geos
  - libarchive
  - libboost-devel
  - libgdal-core
  - libhwy
  - libopencv=4.*=headless*
  - nlohmann_json
  - proj
  - tbb-devel
  - zlib
  - zstd
  # For the Python package.
  - gymnasium>=1.0
  - pip
  - pybind11
  - scikit-build-core
  # For the tests.
  - gmock
  - gtest
  - rapidcheck
  - python
  - gdal
  - jsonschema
  - matplotlib-base
  - numpy
  - openpyxl
  - osmium-tool
  - pandas
  - pillow
  - pytest
  - scipy
  - simpy
  - shapely
