#pragma once

#include <cstddef>
#include <ostream>
#include <string>

#include "formats/airport/study.hpp"

namespace scenario {

inline constexpr int study_format_version = 1;

void write_study_report(std::ostream& out, const Study& study, const StudySummary& summary);

/// The answer to one plan under --score, with no line end.
[[nodiscard]] std::string score_line(const MetricSamples& metrics, std::size_t violations);

}  // namespace scenario
