#pragma once

#include "formats/io/text/json.hpp"
#include "formats/report/study/shards.hpp"
#include "libscenario/base/study/study.hpp"

// Several replications of a crowd.

namespace scenario::crowd {

/// Its one table is of the counting lines.
[[nodiscard]] study::Study blank_crowd_study();
/// The figures in the report of one replication.
[[nodiscard]] study::Record crowd_record(const Json& report);
[[nodiscard]] study::Output crowd_study_output();

}  // namespace scenario::crowd
