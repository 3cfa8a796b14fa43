#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Checksums of a run's inputs, which tell whether two runs read the same bytes, wherever those lay.

namespace scenario {

/// A pipe cannot be read again, so from now on the checksum of each is kept as it is read. This is for the program that
/// owns the process.
void keep_stream_checksums();

/// InputFile calls this with all that it reads from a pipe or from standard input.
void note_streamed(const std::string& name, std::string_view bytes);

/// Of a stream that was read, a folder, or a file. That of a Shapefile or a MapInfo file covers its other parts too.
[[nodiscard]] std::uint64_t input_checksum(const std::string& name);

}  // namespace scenario
