#pragma once

#include "formats/report/study/shards.hpp"
#include "tools/common/cli/tool.hpp"

namespace scenario::cli {

/// Of the options that were typed and of every file that the run has read, whatever its name. So a new option or input
/// counts without being listed anywhere. keep_stream_checksums() must have been called before any input was read.
[[nodiscard]] study::Digest digest_of(const Tool& tool);

}  // namespace scenario::cli
