// Decodes a picture in strips through GDAL and throws the rows away: the least that any recogniser must do.

#include <fmt/core.h>

#include "formats/io/gdal/picture_reader.hpp"

int main(int argc, char* argv[]) {
    const scenario::Source source = scenario::read_source(argc > 1 ? argv[1] : "-");
    scenario::Reporter silent;
    int rows = 0;
    scenario::PictureReader{source, silent}.read([&](const auto*, const auto*, const auto*) { ++rows; });
    fmt::print("{}\n", rows);
}
