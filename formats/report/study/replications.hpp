#pragma once

#include <scenario/diagnostic.hpp>
#include <scenario/formats/source.hpp>

#include <cstdint>
#include <ostream>
#include <string_view>

#include "formats/report/study/tool_study.hpp"

// The table of each replication's metrics, which another run takes as its baseline.

namespace scenario::study {

enum class SeedColumn : std::uint8_t { with, without };

/// The record's row, and before the first the header.
void write_replication(std::ostream& out, const ToolStudy& study, const Record& record, SeedColumn seed);

/// Whether this format has a place for the difference from a baseline.
[[nodiscard]] bool shows_difference(std::string_view format);

/// Makes `study` a comparison with the run of this table, and lists the table among its inputs. Throws Error if the
/// table is another tool's, is cut short, or has another seed or number of replications.
void read_baseline(const Source& source, ToolStudy& study, Reporter& reporter);

}  // namespace scenario::study
