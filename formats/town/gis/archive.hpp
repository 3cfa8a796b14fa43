#pragma once

#include <scenario/formats/source.hpp>

#include <string_view>
#include <vector>

namespace scenario::gis {

/// Whether a file starts like zip, gzip, bzip2 or xz.
[[nodiscard]] bool is_packed(std::string_view head);

/// The files inside, each named by its path there. Throws Error if it is damaged, or unpacks to over 1 GiB.
[[nodiscard]] std::vector<Source> unpack(const Source& source);

}  // namespace scenario::gis
