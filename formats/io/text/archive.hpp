#pragma once

#include <scenario/formats/source.hpp>

#include <cstddef>
#include <string_view>
#include <vector>

namespace scenario {

inline constexpr std::size_t most_unpacked_bytes = std::size_t{1} << 30U;

[[nodiscard]] bool is_zip(std::string_view head);

/// Whether a file starts like zip, gzip, bzip2 or xz.
[[nodiscard]] bool is_packed(std::string_view head);

/// Whether a file's name starts with a point. macOS adds such a file beside each real one.
[[nodiscard]] bool is_hidden(std::string_view path);

/// The files inside that are not empty, each named by its path there, with slashes. In a name that is not UTF-8, the
/// bytes outside ASCII are written as `%8C`. Throws Error if the archive is damaged, or with `advice` if it is too
/// large.
[[nodiscard]] std::vector<Source> unpack(const Source& source, std::string_view advice);

}  // namespace scenario
